import { computed, effect, signal } from "@preact/signals";
import type { Key } from "#contract/api/editing-schemas.ts";
import type { CurveName } from "#contract/limits/show-limits.ts";
import { valueAt } from "#model/curves/keys.ts";
import { perSession, type Session } from "#session/session.ts";
import { tidy } from "#ui/language/quantities.ts";
import { type EditContext, EditSession } from "./edit-session.ts";
import type { TrackRef } from "./edits.ts";
import type { Direction } from "./history.ts";
import { indexFrom, type KeyChange, keyAt, roundTime } from "./key-change.ts";

const NO_KEYS: Key[] = [];

/** A show's edit session, with the selected curve and key. */
export class EditorState {
  readonly editing: EditSession;
  readonly curve = signal<CurveName>("z");
  readonly keyTimeS = signal<number | undefined>();
  readonly keys = computed(() => this.editing.section.value?.curves[this.curve.value] ?? NO_KEYS);
  readonly key = computed(() => keyAt(this.keys.value, this.keyTimeS.value));
  readonly track = computed((): TrackRef | undefined => {
    const index = this.editing.choice.value?.track ?? -1;
    const track = this.editing.tracks.value?.[index];
    return track && { index, name: track.name };
  });
  readonly #session: Session;
  #lastGesture: symbol | undefined;

  constructor(session: Session, showId: string) {
    this.#session = session;
    this.editing = new EditSession(session.link.stage, showId);
    // A key that could not be moved stays selected, so that its field can show why.
    effect(() => {
      const saveFailure = this.editing.saveFailure.value;
      const edit = saveFailure?.field ? saveFailure.unsaved[0].edit : undefined;
      if (edit?.kind === "keys") this.keyTimeS.value = edit.change.before[0]?.timeS;
    });
  }

  /** The new key lies on the curve unless a value is given. If a key is already there, it is only selected. */
  addKey(wantedS = this.#session.playback.timeS(), value?: number): void {
    const keys = this.keys.value;
    const timeS = roundTime(Math.max(0, wantedS));
    this.keyTimeS.value = timeS;
    if (keyAt(keys, timeS)) return;
    const interpolation = keys[indexFrom(keys, timeS) - 1]?.interpolation ?? "linear";
    const key = { timeS, value: value ?? tidy(valueAt(this.curve.value, keys, timeS)), interpolation };
    this.#change({ before: [], after: [key] });
  }

  replaceKey(key: Key, change: Partial<Key>, context?: EditContext): Key {
    const changed = { ...key, ...change };
    if (JSON.stringify(changed) === JSON.stringify(key) || !this.#mayEdit()) return key;
    this.#change({ before: [key], after: [changed] }, context);
    if (this.keyTimeS.value === key.timeS) this.keyTimeS.value = changed.timeS;
    return changed;
  }

  deleteKey(): void {
    const key = this.key.value;
    if (key) this.#change({ before: [key], after: [] });
  }

  /** Chooses a neighbour of the chosen key, or with none chosen, of the playhead. */
  stepKey(by: -1 | 1): void {
    const keys = this.keys.value;
    const from = indexFrom(keys, this.keyTimeS.value ?? this.#session.playback.timeS());
    const key = keys[Math.max(0, Math.min(keys.length - 1, by === 1 && !this.key.value ? from : from + by))];
    if (!key) return;
    this.keyTimeS.value = key.timeS;
    this.#session.timeAxis.reveal(key.timeS);
  }

  take(direction: Direction): void {
    if (!this.#mayEdit()) return;
    if (this.editing.history.next(direction)?.edit.kind === "keys") this.#makeVisible();
    void this.editing.take(direction);
  }

  #mayEdit(): boolean {
    return this.#session.playback.permits("patchSection");
  }

  /** A stopped show is not drawn, so pause it at the playhead to make the edit visible. */
  #makeVisible(): void {
    const { link, access, playback } = this.#session;
    if (link.transport.value?.state === "stopped" && !access.whyNot("seek")) playback.seek(playback.timeS());
  }

  #change(change: KeyChange, context: EditContext = {}): void {
    const track = this.track.value;
    const droneId = this.editing.section.value?.droneId;
    if (!track || droneId === undefined || !this.#mayEdit()) return;
    void this.editing.edit({ kind: "keys", track, droneId, curve: this.curve.value, change }, context);
    if (!context.gesture || context.gesture !== this.#lastGesture) this.#makeVisible();
    this.#lastGesture = context.gesture;
  }
}

/** Kept outside the dock, so that folding it or loading another show loses neither the history nor an unsaved edit. */
const editorsOf = perSession(() => new Map<string, EditorState>());

/** The editor of the loaded show, if that is made of curves. */
export function editorOf(session: Session): EditorState | undefined {
  const show = session.link.loadedShow.value;
  if (show?.kind !== "curves") return undefined;
  const editors = editorsOf(session);
  const editor = editors.get(show.id) ?? new EditorState(session, show.id);
  editors.set(show.id, editor);
  return editor;
}
