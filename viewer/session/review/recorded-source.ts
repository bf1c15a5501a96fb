import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Attitudes, Deviations, Drone, HealthGroup } from "#client/index.ts";
import { EVENT_LIMITS } from "#contract/limits/recording-limits.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import { formatUtcTime } from "#ui/language/date-time.ts";
import { formatShowTime } from "#ui/language/show-time.ts";
import { FrameReceiver } from "../frames/frame-receiver.ts";
import { EMPTY_ROSTER, type Link } from "../link/link.ts";
import { ownersOf, RECORDING } from "../link/owners.ts";
import { pictureHealthOf } from "../link/picture-health.ts";
import type { AircraftNames, FactSignals, PictureSource, ShownMessage } from "../picture/picture-source.ts";
import { GrowingEvents } from "./growing-events.ts";
import type { ReviewConnection } from "./review-connection.ts";
import type { DecodedMoment, FlightFacts } from "./review-decoder.ts";
import type { Outcome } from "./review-worker.ts";

/** Events are stored to the millisecond, and a click on one must show it. */
const SAME_TIME_S = 0.001;

interface Recording {
  id: string;
  about: ReadonlySignal<FlightFacts | undefined>;
  /** Changes whenever it may have more events. */
  version: ReadonlySignal<string>;
  isPlaying: ReadonlySignal<boolean>;
  utcMsAt(timeS: number): number | undefined;
}

/** The moment of a recording that was decoded last, as the source of the picture. */
export class RecordedSource implements PictureSource {
  readonly key: string;
  readonly receivers = { frame: new FrameReceiver(), plan: new FrameReceiver() };
  readonly facts: FactSignals;
  /** Undefined until there is a first moment. */
  readonly shownS = signal<number | undefined>();
  readonly watchedIds = signal<readonly number[]>([]);
  readonly #link: Link;
  readonly #connection: ReviewConnection;
  readonly #recording: Recording;
  readonly #roster = signal(EMPTY_ROSTER);
  readonly #health = signal<HealthGroup[] | undefined>();
  readonly #deviations = signal<Deviations | undefined>();
  readonly #offenderIds = signal<Uint16Array | undefined>();
  readonly #attitudes = signal<Attitudes | undefined>();
  readonly #anchor = signal<GeoPoint | null | undefined>();
  #messages: { id: number; events: GrowingEvents } | undefined;

  constructor(link: Link, connection: ReviewConnection, recording: Recording) {
    this.key = recording.id;
    this.#link = link;
    this.#connection = connection;
    this.#recording = recording;
    const { about } = recording;
    const owners = { ...ownersOf([]), all: [{ backend: RECORDING, isShow: false }] };
    const period = computed(() => about.value?.periods.findLast(({ fromS }) => fromS <= (this.shownS.value ?? 0)));
    this.facts = {
      roster: this.#roster,
      // A recording's roster has only what was known, also where it has no health.
      health: computed(() => ({ ...pictureHealthOf(this.#health.value ?? [], owners), hasTelemetry: () => true })),
      isHealthKnown: computed(() => !!this.#health.value),
      owners: signal(owners),
      safety: signal(undefined),
      offenderIds: this.#offenderIds,
      hasPlan: computed(() => !!about.value?.plan),
      hasGhosts: computed(() => !!this.#deviations.value),
      deviations: this.#deviations,
      attitudes: this.#attitudes,
      expectedIds: signal(""),
      anchor: this.#anchor,
      fences: computed(() => period.value?.fences ?? []),
      loadedShow: signal(undefined),
      isFrozen: signal(false),
      isMoving: recording.isPlaying,
    };
  }

  show({ timeS, transfers, fleet, deviations, offenderIds, attitudes, anchor }: DecodedMoment): void {
    if (transfers.frame) this.receivers.frame.open(transfers.frame);
    if (transfers.plan) this.receivers.plan.open(transfers.plan);
    batch(() => {
      this.shownS.value = timeS;
      if (fleet) [this.#roster.value, this.#health.value] = [fleet.roster, fleet.health];
      this.#deviations.value = deviations;
      if (`${offenderIds}` !== `${this.#offenderIds.peek()}`) this.#offenderIds.value = offenderIds;
      this.#attitudes.value = attitudes;
      if (JSON.stringify(anchor) !== JSON.stringify(this.#anchor.peek())) this.#anchor.value = anchor;
      this.receivers.frame.announce();
    });
  }

  timeMs(): number {
    return (this.shownS.peek() ?? 0) * 1000;
  }

  watchAttitudes(ids: readonly number[]): void {
    this.watchedIds.value = ids;
  }

  async readDrone(id: number): Promise<Drone | undefined> {
    return valueOfOutcome(await this.#connection.call((calls) => calls.drone(id)));
  }

  async readNames(): Promise<AircraftNames> {
    return valueOfOutcome(await this.#connection.call((calls) => calls.names()));
  }

  async readMessages(id: number): Promise<ShownMessage[]> {
    if (this.#messages?.id !== id) {
      const query = { ids: `${id}`, kind: "message", limit: EVENT_LIMITS.most } as const;
      const read = () => this.#link.stage.getEvents({ params: { id: this.#recording.id }, query });
      this.#messages = { id, events: new GrowingEvents(read) };
    }
    const { events } = this.#messages;
    await events.update(this.#recording.version.peek());
    if (events.hasFailed.peek()) throw new Error("The messages could not be read.");
    const untilS = this.timeMs() / 1000 + SAME_TIME_S;
    const said = events.list.peek()?.events.filter(({ code, timeS }) => code === "aircraftSaid" && timeS <= untilS);
    return (said ?? []).map(({ timeS, severity, params }) => {
      const utcMs = this.#recording.utcMsAt(timeS);
      const message = { severity, text: String(params.text) };
      if (utcMs === undefined) return { ...message, time: undefined, timeText: formatShowTime(timeS) };
      return { ...message, time: new Date(utcMs).toISOString(), timeText: `${formatUtcTime(utcMs)} UTC` };
    });
  }
}

function valueOfOutcome<Value>(outcome: Outcome<Value>): Value {
  if ("value" in outcome) return outcome.value;
  throw new Error(outcome.failure?.detail);
}
