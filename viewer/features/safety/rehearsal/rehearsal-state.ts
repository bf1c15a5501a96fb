import { computed, type Signal, signal } from "@preact/signals";
import type { Rehearsal, ShowSummary, Simulator } from "#client/index.ts";
import { type Conditions, type Failure, STILL_AIR } from "#contract/limits/simulation-conditions.ts";
import { Mutex } from "#core/time/mutex.ts";
import { perScene, type Scene } from "#scene/scene.ts";
import { chosenShowId } from "#session/shows/chosen-show.ts";
import { newestFirst } from "#session/shows/newest-first.ts";
import { isSame } from "../is-same.ts";
import { type Draft, draftOf, readDraft } from "./draft.ts";

/** This station's choices for a rehearsal, and the simulator's last known state. */
class RehearsalState {
  /** If undefined, the loaded show is used. */
  readonly chosenId: Signal<string | undefined>;
  readonly draft = signal<Draft>({});
  readonly failureDraft = signal<{ failure: Failure; idsText: string; timeText: string }>({
    failure: "motor-cut",
    idsText: "",
    timeText: "",
  });
  readonly records = signal(false);
  /** Undefined until first asked, and null while it does not answer. */
  readonly simulator = signal<Simulator | null | undefined>();
  readonly rehearsal = signal<Rehearsal | undefined>();
  /** Kept when the simulator stops answering, so that the form does not change. */
  readonly #conditions = signal(STILL_AIR);
  readonly form = computed(() => readDraft(this.draft.value, this.#conditions.value));
  readonly isChanged = computed(() => !isSame(this.form.value.conditions, this.#conditions.value));
  /** Serialises requests, so that a slow read cannot overwrite a later change. */
  readonly #mutex = new Mutex();
  readonly #scene: Scene;
  #suggested: Draft | undefined;

  constructor(scene: Scene) {
    this.#scene = scene;
    this.chosenId = chosenShowId(scene.session.link);
  }

  /** Newest first. */
  shows(): ShowSummary[] {
    const all = this.#scene.session.link.shows.value?.shows ?? [];
    return all.filter(({ isRecording }) => !isRecording).sort(newestFirst);
  }

  /** The chosen show, or else the loaded one, or else the newest that is no recording. */
  show(): ShowSummary | undefined {
    const shows = this.shows();
    const present = shows.find(({ id }) => id === this.chosenId.value) ?? this.#scene.session.link.loadedShow.value;
    return present ?? shows.find(({ kind }) => kind === "curves") ?? shows[0];
  }

  async readSimulator(): Promise<void> {
    try {
      await this.ask(() => this.#scene.session.link.stage.getSimulator());
    } catch (error) {
      this.simulator.value = null;
      throw error;
    }
  }

  readRehearsal(): Promise<void> {
    return this.#follow(() => this.#scene.session.link.stage.getRehearsal());
  }

  /** Sends a request, and stores the simulator state that it returns. */
  ask(request: () => Promise<Simulator>): Promise<void> {
    return this.#mutex.run(async () => {
      const simulator = await request();
      this.simulator.value = simulator;
      if (!isSame(simulator.conditions, this.#conditions.peek())) this.#conditions.value = simulator.conditions;
    });
  }

  /** Fills in the form, unless something has been typed there or it shows a rehearsal's conditions. */
  async suggest(conditions: Conditions): Promise<void> {
    await this.readRehearsal();
    const draft = this.draft.value;
    const isTyped = draft !== this.#suggested && Object.keys(draft).length > 0;
    if (isTyped || this.rehearsal.value?.showId) return;
    this.#suggested = draftOf(conditions);
    this.draft.value = this.#suggested;
  }

  async start(showId: string): Promise<void> {
    const { link, aircraftGuard, settings } = this.#scene.session;
    const { rig } = this.#scene;
    const draft = this.draft.value;
    const request = { showId, conditions: this.form.value.conditions, record: this.records.value };
    const isStarted = await aircraftGuard.attempt((override) =>
      this.#follow(() => link.stage.startRehearsal({ ...request, ...override })),
    );
    if (!isStarted) return;
    settings.change({ showGhosts: true });
    rig.returnToSwarm();
    await this.readSimulator();
    this.#forget(draft);
  }

  async applyConditions(): Promise<void> {
    const draft = this.draft.value;
    const { conditions } = this.form.value;
    await this.ask(() => this.#scene.session.link.stage.patchSimulator(conditions));
    this.#forget(draft);
  }

  async end(): Promise<void> {
    await this.#scene.session.link.stage.endRehearsal();
    await this.readRehearsal();
  }

  #follow(request: () => Promise<Rehearsal>): Promise<void> {
    return this.#mutex.run(async () => {
      this.rehearsal.value = await request();
    });
  }

  /** Clears the draft, unless it was edited while the request was in flight. */
  #forget(sent: Draft): void {
    if (this.draft.value === sent) this.draft.value = {};
  }
}

export const rehearsalStateOf = perScene((scene) => new RehearsalState(scene));
