import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import { transfer } from "comlink";
import type { ShowSummary } from "#client/index.ts";
import { EVENT_LIMITS } from "#contract/limits/recording-limits.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { planTimeAt } from "#model/shows/clock-marks.ts";
import type { Motion } from "#model/shows/placement.ts";
import type { Link } from "../link/link.ts";
import { drawOptionsOf } from "../picture/draw-options.ts";
import type { SettingsStore } from "../settings/store.ts";
import { GrowingEvents } from "./growing-events.ts";
import { PACE_MS } from "./pace.ts";
import { RecordedSource } from "./recorded-source.ts";
import { ReviewClock } from "./review-clock.ts";
import { ReviewConnection } from "./review-connection.ts";
import type { FlightFacts } from "./review-decoder.ts";

const REFRESH_MS = { growing: 1000, finished: 3000 };

/** Why the review cannot go on just now: a refusal, no answer, or a recording that is not in the library. */
export type Trouble = CodedMessage | "unanswered" | "gone";

/** One open review. It only reads, and the server keeps nothing of it. */
export class ReviewedFlight {
  readonly id: string;
  readonly clock = new ReviewClock();
  readonly source: RecordedSource;
  /** The last that was known, also once it has been deleted. */
  readonly summary: ReadonlySignal<ShowSummary | undefined>;
  /** Undefined until the file's outline has come. */
  readonly about = signal<FlightFacts | undefined>();
  /** Where its plan lay on stage then. Undefined until that has been read. */
  readonly planMotion = signal<Motion | undefined>();
  /** Changes whenever the recording has grown, or its file has been replaced. */
  readonly version = computed(() => {
    const about = this.about.value;
    return [about?.edition, about?.durationS, about?.isGrowing].join();
  });
  readonly events: GrowingEvents;
  readonly trouble: ReadonlySignal<Trouble | undefined>;
  readonly #link: Link;
  readonly #settings: SettingsStore;
  readonly #connection: ReviewConnection;
  readonly #failures = { outline: signal<Trouble>(), moment: signal<Trouble>(), plan: signal<Trouble>() };
  readonly #stopDecoding: () => void;
  #startsAtEnd: boolean;
  #due: "next" | "cut" | undefined;
  #isDecoding = false;
  #isLoadingPlan = false;
  #isClosed = false;

  /** Without `timeS`, it opens at the start, or at the end of a recording that still runs. */
  constructor(link: Link, settings: SettingsStore, id: string, timeS?: number) {
    this.id = id;
    this.#link = link;
    this.#settings = settings;
    this.#connection = new ReviewConnection(link.gatewayUrl, id);
    const listed = computed(() => link.shows.value?.shows.find((show) => show.id === id && show.kind === "recording"));
    let last: ShowSummary | undefined;
    this.summary = computed(() => (last = listed.value ?? last));
    this.trouble = computed(() => {
      if (link.shows.value && !listed.value) return "gone";
      return Object.values(this.#failures).find(({ value }) => value)?.value;
    });
    const { about, version, clock } = this;
    const utcMsAt = (atS: number) => this.utcMsAt(atS);
    this.source = new RecordedSource(link, this.#connection, {
      id,
      about,
      version,
      isPlaying: clock.isPlaying,
      utcMsAt,
    });
    this.events = new GrowingEvents(() =>
      link.stage.getEvents({ params: { id }, query: { limit: EVENT_LIMITS.most } }),
    );

    this.#startsAtEnd = timeS === undefined;
    if (timeS !== undefined) clock.seek(timeS);
    let seeks: number | undefined;
    this.#stopDecoding = effect(() => {
      void [
        clock.isPlaying.value,
        link.visible.value,
        about.value,
        this.source.watchedIds.value,
        drawOptionsOf(link, settings),
      ];
      const isSeek = seeks !== clock.seeks.value;
      seeks = clock.seeks.value;
      untracked(() => this.#request(isSeek ? "cut" : "next"));
    });
    void this.#keepFresh();
  }

  /** Undefined if the recording has no date. */
  utcMsAt(timeS: number): number | undefined {
    const startedAt = this.summary.value?.startedAt;
    return startedAt ? Date.parse(startedAt) + timeS * 1000 : undefined;
  }

  /** What the plan's clock read. Undefined while it was stopped, or if there is no plan. */
  showSAt(timeS: number): number | undefined {
    return planTimeAt(this.about.value?.plan?.marks ?? [], timeS);
  }

  /** Pauses, and goes to the next frame or the one before. */
  async step(direction: 1 | -1): Promise<void> {
    const { clock } = this;
    clock.pause();
    const [timeS, seeks] = [clock.timeS(), clock.seeks.peek()];
    const beside = await this.#connection.call((calls) => calls.frameBeside(timeS, direction));
    if ("value" in beside && beside.value !== undefined && seeks === clock.seeks.peek()) clock.seek(beside.value);
  }

  close(): void {
    this.#isClosed = true;
    this.#stopDecoding();
    this.#connection.close();
  }

  async #keepFresh(): Promise<void> {
    while (!this.#isClosed) {
      if (this.trouble.peek() === "gone") this.clock.pause();
      else if (this.#link.connected.peek() || !this.about.peek()) await this.#refresh();
      const isSettled = this.about.peek()?.isGrowing === false && !this.trouble.peek();
      await pause(isSettled ? REFRESH_MS.finished : REFRESH_MS.growing);
    }
  }

  async #refresh(): Promise<void> {
    const outcome = await this.#connection.call((calls) => calls.refresh());
    this.#failures.outline.value = "failure" in outcome ? (outcome.failure ?? "unanswered") : undefined;
    if ("failure" in outcome) return;
    const about = outcome.value;
    if (this.#startsAtEnd && about.isGrowing && this.clock.seeks.peek() === 0) this.clock.seek(about.durationS);
    this.#startsAtEnd = false;
    this.clock.setDuration(about.durationS, about.isGrowing);
    if (JSON.stringify(about) !== JSON.stringify(this.about.peek())) this.about.value = about;
    if (this.#failures.moment.peek()) this.#request("cut");
    void this.events.update(this.version.peek());
    if (about.plan && !this.#isLoadingPlan) void this.#loadPlan();
    if (!about.plan) this.#failures.plan.value = undefined;
  }

  async #loadPlan(): Promise<void> {
    this.#isLoadingPlan = true;
    const outcome = await this.#connection.call((calls) => calls.loadPlan());
    this.#isLoadingPlan = false;
    this.#failures.plan.value = "failure" in outcome ? (outcome.failure ?? "unanswered") : undefined;
    if (!("value" in outcome && outcome.value)) return;
    this.planMotion.value = outcome.value;
    this.#request("next");
  }

  /** One moment is decoded at a time. Of the times wanted meanwhile, only the last is. */
  #request(kind: "next" | "cut"): void {
    if (this.#due !== "cut") this.#due = kind;
    if (!this.#isDecoding && this.about.peek()) void this.#decodeWhileDue();
  }

  async #decodeWhileDue(): Promise<void> {
    this.#isDecoding = true;
    const { clock } = this;
    while (this.#due && !this.#isClosed && this.trouble.peek() !== "gone") {
      const [isCut, startMs] = [this.#due === "cut", performance.now()];
      this.#due = undefined;
      if (clock.isAtEnd && !clock.isGrowing.peek()) clock.pause();
      const hasFetched = await this.#decode(isCut);
      await pause((isCut && hasFetched ? PACE_MS.seeking : PACE_MS.playing) - (performance.now() - startMs));
      if (clock.isPlaying.peek() && this.#link.visible.peek()) this.#due ??= "next";
    }
    this.#isDecoding = false;
  }

  /** Resolves to whether it asked the gateway for anything. */
  async #decode(isCut: boolean): Promise<boolean> {
    const { clock, source } = this;
    const { smoothing, ...drawing } = drawOptionsOf(this.#link, this.#settings);
    const buffers = { frame: source.receivers.frame.takeUsed(), plan: source.receivers.plan.takeUsed() };
    const request = {
      ...{
        ...drawing,
        isCut,
        buffers,
        timeS: clock.timeS(),
        watchedIds: source.watchedIds.peek(),
        pageMs: performance.now(),
      },
      // A tween lasts so many of a drone's sample intervals, which pass at the clock's rate.
      smoothing: smoothing / clock.rate.peek(),
    };
    const outcome = await this.#connection.call((calls) =>
      calls.show(transfer(request, [...buffers.frame, ...buffers.plan])),
    );
    this.#failures.moment.value = "failure" in outcome ? (outcome.failure ?? "unanswered") : undefined;
    if ("failure" in outcome) clock.pause();
    else if (outcome.value) source.show(outcome.value);
    return "failure" in outcome || !!outcome.value?.hasFetched;
  }
}

function pause(forMs: number): Promise<void> {
  return new Promise((done) => setTimeout(done, forMs));
}
