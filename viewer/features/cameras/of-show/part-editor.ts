import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Session } from "#session/session.ts";
import { type StagingPart, stagingOf } from "#session/staging/staging.ts";

/** A part's value at one of its revisions. */
interface Revised<Value> {
  revision: number;
  value: Value;
}

/** A part that is replaced whole. */
export interface EditedPart<Value> extends StagingPart<Revised<Value>> {
  write(session: Session, showId: string, revised: Revised<Value>): Promise<Revised<Value>>;
}

/** A part of the staged show, and this station's unsaved edit of it. A save that would undo another's is refused. */
export class PartEditor<Value, Draft> {
  /** Undefined without a show, or until it has been fetched. */
  readonly stored: ReadonlySignal<Value | undefined>;
  readonly draft: ReadonlySignal<Draft | undefined>;
  readonly showId: ReadonlySignal<string | undefined>;
  readonly #session: Session;
  readonly #part: EditedPart<Value>;
  readonly #latest: ReadonlySignal<Revised<Value> | undefined>;
  /** By show. Each has the revision that was in sight when it was begun. */
  readonly #drafts = signal<Record<string, Revised<Draft> | undefined>>({});
  /** The answer to the last save, which comes before the part is fetched again. */
  readonly #saved = signal<(Revised<Value> & { showId: string }) | undefined>();

  constructor(session: Session, part: EditedPart<Value>) {
    const staging = stagingOf(session);
    const fetched = staging.part(part);
    this.#session = session;
    this.#part = part;
    this.showId = computed(() => (typeof staging.show.value === "object" ? staging.show.value.id : undefined));
    this.#latest = computed(() => {
      const saved = this.#saved.value;
      const isAhead = saved?.showId === this.showId.value && (saved?.revision ?? 0) > (fetched.value?.revision ?? 0);
      return isAhead ? saved : fetched.value;
    });
    // Any edit of the show fetches the part again, which must not restart a shot.
    const json = computed(() => JSON.stringify(this.#latest.value?.value));
    this.stored = computed(() => (json.value ? JSON.parse(json.value) : undefined));
    this.draft = computed(() => this.#drafts.value[this.showId.value ?? ""]?.value);
  }

  /** Undefined discards the draft. */
  edit(draft: Draft | undefined): void {
    const showId = this.showId.peek();
    if (!showId) return;
    const revised = draft === undefined ? undefined : { revision: this.#revisionIn(showId), value: draft };
    this.#drafts.value = { ...this.#drafts.peek(), [showId]: revised };
  }

  /** Ends the draft, unless it was edited meanwhile. If it throws, the draft stays. */
  async save(value: Value): Promise<void> {
    const showId = this.showId.peek();
    if (!showId) return;
    const sent = this.#drafts.peek()[showId];
    const saved = await this.#part.write(this.#session, showId, { revision: this.#revisionIn(showId), value });
    const drafts = this.#drafts.peek();
    const later = drafts[showId] === sent ? undefined : drafts[showId];
    this.#saved.value = { ...saved, showId };
    this.#drafts.value = { ...drafts, [showId]: later && { ...later, revision: saved.revision } };
  }

  #revisionIn(showId: string): number {
    return (this.#drafts.peek()[showId] ?? this.#latest.peek())?.revision ?? 0;
  }
}
