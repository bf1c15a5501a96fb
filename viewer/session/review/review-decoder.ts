import { type Api, ApiError, type Attitudes, type Deviations, type Drone, type Frame } from "#client/index.ts";
import type { FlightOutline } from "#contract/api/outline-schemas.ts";
import type { HealthGroup } from "#contract/health/fleet-health.ts";
import { POSITION_STALE_MS } from "#contract/stream/frame.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import { Mutex } from "#core/time/mutex.ts";
import type { Unpacking } from "#formats/recording/chunk.ts";
import { durationSOf, timeSOf } from "#formats/recording/format.ts";
import { fetchPlanCopy } from "#formats/recording/review/fetch-plan.ts";
import { FlightReader, type Moment } from "#formats/recording/review/flight-reader.ts";
import { type FlightRequests, RemoteFlight } from "#formats/recording/review/remote-flight.ts";
import type { Motion } from "#model/shows/placement.ts";
import { type DrawOptions, FrameSender } from "../frames/frame-sender.ts";
import type { FrameTransfer } from "../frames/frame-transfer.ts";
import { RecordedFleet } from "./recorded-fleet.ts";
import { type PlanMoment, RecordedPlan } from "./recorded-plan.ts";

/** A request that hangs would hold up every later seek. */
const REQUEST_WITHIN_MS = 30_000;
/** Frames are at least a microsecond apart. */
const BEFORE_FRAME_S = 1e-6;

/** What holds for the whole of a recording. */
export interface FlightFacts extends Pick<FlightOutline, "edition" | "isGrowing" | "periods" | "plan"> {
  durationS: number;
  /** The stretches without a frame. */
  gaps: { fromS: number; toS: number }[];
}

export interface MomentRequest extends Omit<DrawOptions, "stoppedAtMs"> {
  timeS: number;
  isCut: boolean;
  watchedIds: readonly number[];
  /** The page's `performance.now()`. */
  pageMs: number;
  /** Those that the page has finished with. */
  buffers: Record<"frame" | "plan", ArrayBuffer[]>;
}

export interface DecodedMoment {
  timeS: number;
  transfers: Partial<Record<"frame" | "plan", FrameTransfer>>;
  /** Unset if they are those of the last moment. */
  fleet: { roster: ReturnType<RecordedFleet["roster"]>; health: HealthGroup[] | undefined } | undefined;
  deviations: Deviations | undefined;
  /** The drones that the alarms of broken limits named then. */
  offenderIds: Uint16Array;
  attitudes: Attitudes;
  anchor: GeoPoint | null;
  /** Some of the file was fetched since the last moment. */
  hasFetched: boolean;
}

/** Turns a recording's bytes into pictures. It needs no page, and does all the work that a moment costs for each drone. */
export class ReviewDecoder {
  readonly #requests: FlightRequests;
  readonly #unpacking: Unpacking;
  readonly #mutex = new Mutex();
  readonly #senders = { frame: this.#sender("frame"), plan: this.#sender("plan") };
  #flight: RemoteFlight | undefined;
  #reader: FlightReader | undefined;
  #plan: { copy: string; plan: RecordedPlan } | undefined;
  #transfers: DecodedMoment["transfers"] = {};
  #sentVersion: unknown[] = [];
  #pageAheadMs = 0;
  #shownS = 0;
  #hasFetched = false;

  constructor(api: Api, id: string, unpacking: Unpacking) {
    const about = () => ({ params: { id }, signal: AbortSignal.timeout(REQUEST_WITHIN_MS) });
    this.#requests = {
      outline: (query) => api.getOutline({ ...about(), query }),
      ranges: async (query) => {
        this.#hasFetched = true;
        return new Uint8Array(await (await api.getRanges({ ...about(), query })).arrayBuffer());
      },
    };
    this.#unpacking = unpacking;
  }

  /** Learns what has been recorded since, and whether the file has been replaced. */
  async refresh(): Promise<FlightFacts> {
    const { index, outline } = await this.#mutex.run(() => this.#refresh());
    const gaps = index.chunks
      .slice(1)
      .map(({ messageStartTime }, before) => ({
        fromS: timeSOf(index, index.chunks[before].messageEndTime),
        toS: timeSOf(index, messageStartTime),
      }))
      .filter(({ fromS, toS }) => (toS - fromS) * 1000 > POSITION_STALE_MS);
    const { edition, isGrowing, periods, plan } = outline;
    return { edition, isGrowing, periods, plan, gaps, durationS: durationSOf(index) };
  }

  /** Moments have no ghosts until this is done, and do not wait for it. Resolves to the plan's place, if it loaded one. */
  async loadPlan(): Promise<Motion | undefined> {
    const copy = this.#flight?.outline.plan?.copy;
    if (!this.#flight || !copy || copy === this.#plan?.copy) return undefined;
    const fetched = await fetchPlanCopy(this.#flight, copy);
    this.#plan = { copy, plan: new RecordedPlan(fetched) };
    return fetched.motion;
  }

  /** Unset while the recording has no frame. */
  show(request: MomentRequest): Promise<DecodedMoment | undefined> {
    this.#pageAheadMs = request.pageMs - performance.now();
    for (const name of ["frame", "plan"] as const) {
      this.#senders[name].isWithholding = true;
      this.#senders[name].ask(request.buffers[name]);
    }
    return this.#at(request.timeS, (moment) => this.#decode(moment, request));
  }

  /** At the moment last shown. */
  drone(id: number): Promise<Drone | undefined> {
    return this.#at(this.#shownS, (moment) => new RecordedFleet(moment).drone(id));
  }

  async names(): Promise<Map<number, string>> {
    return (await this.#at(this.#shownS, ({ aircraft }) => aircraft.names())) ?? new Map();
  }

  /** The time of the frame after the one that holds at `timeS`, or of the one before it. */
  frameBeside(timeS: number, direction: 1 | -1): Promise<number | undefined> {
    return this.#at(timeS, async ({ frameS }, reader) => {
      const beside = await (direction > 0 ? reader.next() : reader.at(frameS - BEFORE_FRAME_S));
      return beside?.frameS;
    });
  }

  async #refresh(): Promise<RemoteFlight> {
    const flight = await (this.#flight?.refreshed() ?? RemoteFlight.open(this.#requests, this.#unpacking));
    if (flight !== this.#flight) this.#reader = undefined;
    this.#flight = flight;
    return flight;
  }

  #at<Result>(
    timeS: number,
    use: (moment: Moment, reader: FlightReader) => Result | Promise<Result>,
  ): Promise<Result | undefined> {
    const read = async (flight: RemoteFlight): Promise<Result | undefined> => {
      const reader = this.#reader ?? new FlightReader(flight);
      // One that has thrown is of no further use.
      this.#reader = undefined;
      const moment = await reader.at(timeS);
      const result = moment && (await use(moment, reader));
      this.#reader = reader;
      return result;
    };
    return this.#mutex.run(async () =>
      read(this.#flight ?? (await this.#refresh())).catch(async (error: unknown) => {
        if (!(error instanceof ApiError && error.details.code === "recordingReplaced")) throw error;
        return read(await this.#refresh());
      }),
    );
  }

  #decode(moment: Moment, { isCut, watchedIds, smoothing, hideAfterMs, showLost }: MomentRequest): DecodedMoment {
    this.#shownS = moment.timeS;
    const fleet = new RecordedFleet(moment);
    const frame = fleet.frame(isCut);
    const flown = this.#flight?.outline.plan;
    const planned = flown && flown.copy === this.#plan?.copy ? this.#plan.plan.at(flown, frame) : undefined;
    const { lostIds, lostPositionsCm, lostHeardAtMs } = fleet.lost();

    this.#transfers = {};
    const { frame: drones, plan: ghosts } = this.#senders;
    drones.drawOptions = { smoothing, hideAfterMs, showLost, stoppedAtMs: undefined };
    ghosts.drawOptions.smoothing = smoothing;
    drones.take(frame);
    drones.setLost(lostIds, lostPositionsCm, lostHeardAtMs);
    ghosts.take(ghostFrame(planned, frame));
    for (const sender of [drones, ghosts]) {
      sender.isWithholding = false;
      sender.review();
    }

    const { version } = fleet;
    const isSame = !isCut && version.every((part, at) => part === this.#sentVersion[at]);
    this.#sentVersion = version;
    const anchor = moment.status?.anchor;
    const hasFetched = this.#hasFetched;
    this.#hasFetched = false;
    return {
      ...{ timeS: moment.timeS, transfers: this.#transfers, deviations: planned?.deviations, hasFetched },
      fleet: isSame ? undefined : { roster: fleet.roster(), health: fleet.health() },
      offenderIds: fleet.offenderIds(),
      attitudes: fleet.attitudes(watchedIds),
      anchor: anchor?.isSet
        ? { latitude: anchor.latitude, longitude: anchor.longitude, altitudeM: anchor.altitudeM }
        : null,
    };
  }

  #sender(name: "frame" | "plan"): FrameSender {
    return new FrameSender({
      pageMs: () => performance.now() + this.#pageAheadMs,
      gatewayMs: () => this.#shownS * 1000,
      deliver: (transfer) => (this.#transfers[name] = transfer),
    });
  }
}

function ghostFrame(planned: PlanMoment | undefined, { timeMs, cut }: Frame): Frame {
  const { ids = new Uint16Array(), positionsCm = new Float32Array() } = planned?.ghosts ?? {};
  const now = new Float64Array(ids.length).fill(timeMs);
  return {
    ...{ count: ids.length, ids, positionsCm, colors: new Uint8Array(ids.length * 4) },
    ...{ placedAtMs: now, heardAtMs: now, idsChanged: true, cut, feeds: [], timeMs },
  };
}
