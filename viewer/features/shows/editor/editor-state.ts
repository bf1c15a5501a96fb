import { batch, computed, effect, signal } from "@preact/signals";
import type { Key, KeyOperation } from "#contract/api/editing-schemas.ts";
import { keyEditMessages } from "#contract/messages/key-edits.ts";
import { formatIdRanges } from "#core/drones/id-ranges.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { editKeys, type KeyRange } from "#model/curves/edit-keys.ts";
import { applyChange, changeBetween, indexFrom, keyAt, roundTime } from "#model/curves/key-change.ts";
import { keyOnCurve } from "#model/curves/keys.ts";
import type { TrackRef } from "#model/curves/track-ref.ts";
import { perSession, type Session } from "#session/session.ts";
import { tidy } from "#ui/language/quantities.ts";
import type { EditContext } from "./edit-jobs.ts";
import { EditSession } from "./edit-session.ts";
import type { Direction } from "./history.ts";
import { KeySelection } from "./key-selection.ts";
import { findDrone } from "./outline.ts";

/** The `field` of the edits that `apply` makes. */
export const SELECTION_FIELD = "selection";

/** A show's edit session, with the selected keys and what can be done to them. */
export class EditorState {
  readonly editing: EditSession;
  readonly selection: KeySelection;
  /** How far outside a range a change of its values fades out. */
  readonly blendS = signal(0);
  /** An operation on the range that is being dragged or typed. The plot shows what it would do. */
  readonly draft = signal<KeyOperation | undefined>();
  /** Why the last operation could not be done, if that was clear without asking the sequencer. */
  readonly refusal = signal<CodedMessage | undefined>();
  readonly isAskingToDelete = signal(false);
  readonly track = computed((): TrackRef | undefined => {
    const index = this.editing.choice.value?.track ?? -1;
    const track = this.editing.tracks.value?.[index];
    return track && { index, name: track.name };
  });
  /** The shown curve and the range, as they would be after the draft. */
  readonly preview = computed((): { keys: Key[]; range: KeyRange } | undefined => {
    const { selection } = this;
    const [draft, range] = [this.draft.value, selection.range.value];
    if (!draft || !range) return undefined;
    const keys = selection.keysInRange.value.length > 0 ? this.#edited(range, draft) : selection.keys.value;
    return Array.isArray(keys) ? { keys, range: selection.rangeAfter(range, draft) } : undefined;
  });
  readonly #session: Session;
  #lastGesture: symbol | undefined;

  constructor(session: Session, showId: string) {
    this.#session = session;
    this.editing = new EditSession(session.link.stage, showId);
    this.selection = new KeySelection(this.editing);
    // Keys that could not be moved stay selected, so that their fields can show why.
    effect(() => {
      const [job] = this.editing.saveFailure.value?.unsaved ?? [];
      if (job?.edit.kind === "range") {
        const { startS, endS } = job.edit.request;
        this.selection.selectRange({ startS, endS });
      } else if (job?.edit.kind === "keys" && job.field === "time") {
        const { before, after } = job.edit.change;
        this.selection.selectKey(before.find(({ timeS }) => !keyAt(after, timeS))?.timeS);
      }
    });
  }

  /** The new key lies on the curve unless a value is given. If a key is already there, it is only selected. */
  addKey(wantedS = this.#session.playback.timeS(), value?: number): void {
    const keys = this.selection.keys.value;
    const timeS = roundTime(Math.max(0, wantedS));
    this.selection.selectKey(timeS);
    if (keyAt(keys, timeS)) return;
    const { interpolation = "linear", ...onCurve } = keyOnCurve(this.selection.curve.value, keys, timeS);
    const key = value === undefined ? { ...onCurve, value: tidy(onCurve.value) } : { timeS, value };
    this.changeCurve(keys, applyChange(keys, { before: [], after: [{ ...key, interpolation }] }));
  }

  /** Does it to the selected key or range, as one edit. Returns why not, if that is clear at once. */
  apply(operation: KeyOperation, field = SELECTION_FIELD): CodedMessage | undefined {
    const { selection } = this;
    const [key, range] = [selection.key.value, selection.range.value];
    if (!(key || range) || !this.#mayEdit()) return undefined;
    this.clearOutcome();
    if (range && selection.isWide.value) {
      this.#applyWidely(range, operation);
      return undefined;
    }
    const target = range ?? rangeOfKey(key?.timeS ?? 0);
    const isEmpty = range && selection.keysInRange.value.length === 0;
    const edited = isEmpty ? keyEditMessages.keyEditChangesNothing() : this.#edited(target, operation);
    if (!Array.isArray(edited)) {
      if (field === SELECTION_FIELD) this.refusal.value = edited;
      return edited;
    }
    const keys = selection.keys.value;
    batch(() => {
      if (operation.delete) selection.selectKey();
      else if (range) selection.selectRange(selection.rangeAfter(range, operation));
      else selection.selectKey(edited[indexFrom(keys, target.startS)].timeS);
      this.changeCurve(keys, edited, { field });
    });
    return undefined;
  }

  /** Asks first if keys that are out of sight would go too. */
  deleteKeys(): void {
    if (this.selection.range.value && this.selection.isWide.value) this.isAskingToDelete.value = true;
    else this.apply({ delete: true });
  }

  /** Saves the difference between two versions of the shown curve. False if this station may not edit. */
  changeCurve(before: readonly Key[], after: readonly Key[], context: EditContext = {}): boolean {
    const track = this.track.value;
    const droneId = this.editing.section.value?.droneId;
    if (!track || droneId === undefined || !this.#mayEdit()) return false;
    const change = changeBetween(before, after);
    if (change.before.length + change.after.length === 0) return true;
    void this.editing.edit({ kind: "keys", track, droneId, curve: this.selection.curve.value, change }, context);
    if (!context.gesture || context.gesture !== this.#lastGesture) this.#makeVisible();
    this.#lastGesture = context.gesture;
    return true;
  }

  /** Forgets what the last operation on the selection came to. */
  clearOutcome(): void {
    const { result, saveFailure } = this.editing;
    this.refusal.value = result.value = undefined;
    if (saveFailure.value?.field === SELECTION_FIELD) saveFailure.value = undefined;
  }

  /** A bound that is left out is the show's own. */
  selectTimes({ startS = 0, endS }: { startS?: number | undefined; endS?: number | undefined } = {}): void {
    const lastKeyS = this.selection.keys.value.at(-1)?.timeS ?? 0;
    const durationS = this.#session.link.loadedShow.value?.durationS ?? 0;
    this.clearOutcome();
    this.selection.selectRange({ startS, endS: endS ?? Math.max(startS, lastKeyS, durationS) });
  }

  /** Selects a neighbour of the selection, or with none, of the playhead. `isAdded` keeps what is selected. */
  stepKey(by: -1 | 1, isAdded = false): void {
    const { selection } = this;
    const keys = selection.keys.value;
    const selected = selection.key.value ? [selection.key.value] : selection.keysInRange.value;
    const edge = selected.at(by === 1 ? -1 : 0);
    const from = indexFrom(keys, edge?.timeS ?? this.#session.playback.timeS());
    const key = keys[Math.max(0, Math.min(keys.length - 1, by === 1 && !edge ? from : from + by))];
    if (!key) return;
    const timesS = new Set([key, ...(isAdded ? selected : [])].map(({ timeS }) => timeS));
    selection.selectKeysAt([...timesS].sort((a, b) => a - b));
    this.clearOutcome();
    this.#session.timeAxis.reveal(key.timeS);
  }

  take(direction: Direction): void {
    if (!this.#mayEdit()) return;
    const kind = this.editing.history.next(direction)?.edit.kind;
    if (kind === "keys" || kind === "undoRange") this.#makeVisible();
    this.clearOutcome();
    void this.editing.take(direction);
  }

  #edited(range: KeyRange, operation: KeyOperation): Key[] | CodedMessage {
    const { curve, keys, range: selected } = this.selection;
    try {
      return editKeys(curve.value, keys.value, range, { blendS: selected.value ? this.blendS.value : 0, ...operation });
    } catch (error) {
      if (error instanceof RequestFailure) return error.reason;
      throw error;
    }
  }

  #applyWidely(range: KeyRange, operation: KeyOperation): void {
    const { selection, editing } = this;
    const scope = { ids: formatIdRanges(selection.droneIds.value), curves: selection.curves.value };
    const request = { ...scope, startS: range.startS, endS: range.endS, blendS: this.blendS.value, ...operation };
    selection.selectRange(selection.rangeAfter(range, operation));
    void editing.edit({ kind: "range", request }, { field: SELECTION_FIELD });
    this.#makeVisible();
  }

  #mayEdit(): boolean {
    return this.#session.playback.permits("patchSection");
  }

  /** A stopped show is not drawn, so pause it at the playhead to make the edit visible. */
  #makeVisible(): void {
    const { link, access, playback } = this.#session;
    if (link.transport.value?.state === "stopped" && !access.whyNot("seek")) playback.seek(playback.timeS());
  }
}

export function rangeOfKey(timeS: number): KeyRange {
  return { startS: timeS, endS: timeS, timesS: new Set([timeS]) };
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

/** For an editor that was out of sight, and so has followed neither the show nor the selected drone. */
export async function addKeyToSelectedDrone(session: Session, timeS: number): Promise<void> {
  const [editor, show, droneId] = [editorOf(session), session.link.loadedShow.value, session.selection.id.value];
  if (!editor || !show || droneId === undefined) return;
  const { editing } = editor;
  await editing.follow(show.revision);
  if (editing.choice.value?.droneId !== droneId) {
    const choice = findDrone(editing.tracks.value ?? [], droneId);
    if (!choice) return;
    await editing.choose(choice);
  }
  editor.addKey(timeS);
}
