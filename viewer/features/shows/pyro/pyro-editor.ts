import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { PyroEdit, PyroEditResult, PyroEffect } from "#contract/api/pyro-schemas.ts";
import { perSession, type Session } from "#session/session.ts";
import { PYRO } from "#session/staging/pyro-part.ts";
import { stagingOf } from "#session/staging/staging.ts";

const MOST_STEPS = 200;
const NO_EFFECTS: PyroEffect[] = [];

type Direction = "undo" | "redo";
/** The steps hold only while the effects are at `revision`, so that undoing never takes back another's work. */
type History = Record<Direction, PyroEdit[]> & { showId: string; revision: number };

/** The loaded show's effects, those of them that are chosen, and this station's edits of them. */
class PyroEditor {
  /** By time. */
  readonly effects: ReadonlySignal<PyroEffect[]>;
  readonly chosen: ReadonlySignal<PyroEffect[]>;
  readonly #link: Session["link"];
  readonly #revision: ReadonlySignal<number>;
  readonly #choice = signal({ showId: "", ids: new Set<number>() });
  readonly #history = signal<History | undefined>();

  constructor(session: Session) {
    const staging = stagingOf(session);
    const part = staging.part(PYRO);
    const pyro = computed(() => {
      const show = staging.show.value;
      return typeof show === "object" && show.id === this.#showId ? part.value : undefined;
    });
    this.#link = session.link;
    this.#revision = computed(() => pyro.value?.revision ?? 0);
    this.effects = computed(() => pyro.value?.effects ?? NO_EFFECTS);
    this.chosen = computed(() => {
      const { showId, ids } = this.#choice.value;
      return showId === this.#showId ? this.effects.value.filter(({ id }) => ids.has(id)) : NO_EFFECTS;
    });
  }

  choose(effects: PyroEffect[]): void {
    this.#choice.value = { showId: this.#showId, ids: new Set(effects.map(({ id }) => id)) };
  }

  /** Refused if the effects have changed since they were listed. */
  edit(body: PyroEdit): Promise<void> {
    return this.record((id) => this.#link.stage.editPyro({ params: { id }, body, revision: this.#revision.value }));
  }

  /** Makes an edit that can be undone. */
  async record(send: (showId: string) => Promise<PyroEditResult>): Promise<void> {
    const [showId, before] = [this.#showId, this.#history.value];
    const { revision, undo } = await send(showId);
    const earlier = before?.showId === showId && before.revision === revision - 1 ? before.undo : [];
    this.#history.value = { showId, revision, undo: [...earlier, undo].slice(-MOST_STEPS), redo: [] };
  }

  can(direction: Direction): boolean {
    const history = this.#history.value;
    return (
      history?.showId === this.#showId && history.revision >= this.#revision.value && history[direction].length > 0
    );
  }

  async step(direction: Direction): Promise<void> {
    const history = this.#history.value;
    const body = history?.[direction].at(-1);
    if (!body || !history) return;
    const params = { id: history.showId };
    const { revision, undo } = await this.#link.stage.editPyro({ params, body, revision: history.revision });
    const back = direction === "undo" ? "redo" : "undo";
    const steps = { [direction]: history[direction].slice(0, -1), [back]: [...history[back], undo] };
    this.#history.value = { ...history, ...steps, revision };
  }

  get #showId(): string {
    return this.#link.loadedShow.value?.id ?? "";
  }
}

export const pyroEditorOf = perSession((session) => new PyroEditor(session));
