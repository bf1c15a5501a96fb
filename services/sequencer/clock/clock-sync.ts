import { parseRequest } from "#contract/api/parse-request.ts";
import { transportChange } from "#contract/api/show-schemas.ts";
import type { CLOCK_SOURCES } from "#contract/limits/api-enums.ts";
import { transportMessages } from "#contract/messages/transport.ts";
import { fleetStartCodec } from "#contract/wire/codecs.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { TransportOptions, TransportState } from "#proto";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { ClockFollower, type ClockSource, type FollowingStatus, STEER_MS } from "./clock-follower.ts";
import { ClockProblems, type HouseTimecode } from "./clock-problems.ts";
import { FleetSource } from "./fleet-source.ts";
import type { ShowClock } from "./show-clock.ts";

/** Debounce: a burst of delayed packets causes one jump. */
const CUT_AFTER_MS = 8;
const MOST_LISTED_IDS = 100;

type SourceName = (typeof CLOCK_SOURCES)[number];
type Context = Pick<ServiceContext, "bus" | "problems" | "every">;

/** The clock that a change selects: null for none, undefined for no change. Throws a 400. */
export function sourceAskedFor({ follow, followOffsetS, rate, loop }: TransportOptions): SourceName | null | undefined {
  const asked = parseRequest(transportChange, { follow: follow === "" ? null : follow, followOffsetS }).follow;
  const setsOwnPace = (rate ?? 1) !== 1 || Boolean(loop.value);
  if (asked && setsOwnPace) throw new RequestFailure(400, transportMessages.followingExcludesRate());
  return setsOwnPace ? null : asked;
}

/** Selects the external clock that the show clock follows, and runs its follower. */
export class ClockSync {
  readonly #context: Context;
  readonly #clock: ShowClock;
  readonly #onChange: () => void;
  readonly #sources: { fleet: FleetSource; timecode: ClockSource };
  readonly #problems: ClockProblems;
  /** Each clock's own, since an hour that suits timecode would ruin the fleet's. They outlast the following. */
  #offsetsS: Partial<Record<SourceName, number>> = {};
  /** One that was given while nothing was followed, for whichever clock is next. */
  #nextOffsetS: number | undefined;
  #wasCounting = false;
  #active: { source: SourceName; follower: ClockFollower; status: FollowingStatus; end: () => void } | undefined;

  /** `onChange` is called when the clock starts, pauses or jumps, when the status changes, and when a countdown begins or ends. */
  constructor(context: Context, clock: ShowClock, timecode: HouseTimecode, onChange: () => void) {
    this.#context = context;
    this.#clock = clock;
    this.#onChange = onChange;
    this.#sources = { fleet: new FleetSource(context.bus), timecode };
    this.#problems = new ClockProblems(context.problems, this.#sources.fleet, timecode);
    context.every(HEARTBEAT_MS, () => this.#review());
  }

  get offsetS(): number {
    return (this.#active ? this.#offsetsS[this.#active.source] : this.#nextOffsetS) ?? 0;
  }

  set offsetS(offsetS: number) {
    if (this.#active) this.#offsetsS[this.#active.source] = offsetS;
    else this.#nextOffsetS = offsetS;
  }

  forgetOffsets(): void {
    this.#offsetsS = {};
    this.#nextOffsetS = undefined;
  }

  /** The external clock has a reading, and so controls play and pause. */
  get isSteering(): boolean {
    return this.#active?.follower.reading !== undefined;
  }

  state(): { source: SourceName; offsetS: number; status: FollowingStatus } | undefined {
    return this.#active && { source: this.#active.source, offsetS: this.offsetS, status: this.#active.status };
  }

  /** What the transport tells of the start, at `atMs`. */
  start(atMs: number): Pick<TransportState, "countdownS" | "fleetStart"> {
    const fleet = this.#sources.fleet.start(atMs);
    return {
      countdownS: this.#active?.follower.countdownS(this.offsetS),
      fleetStart:
        fleet && fleetStartCodec.toWire({ ...fleet, differingIds: fleet.differingIds.slice(0, MOST_LISTED_IDS) }),
    };
  }

  begin(source: SourceName): void {
    if (source === this.#active?.source) return;
    this.end();
    this.#offsetsS[source] = this.#nextOffsetS ?? this.#offsetsS[source] ?? 0;
    this.#nextOffsetS = undefined;
    this.#clock.adjust({ rate: 1, loop: null });
    const follower = new ClockFollower(this.#clock, this.#sources[source]);
    let cutTimer: NodeJS.Timeout | undefined;
    const stopListening = this.#sources[source].listen((reading) => {
      follower.reading = reading;
      if (!reading?.isCut) return;
      cutTimer ??= setTimeout(() => {
        cutTimer = undefined;
        this.#steer();
      }, CUT_AFTER_MS);
    });
    const timer = setInterval(() => this.#steer(), STEER_MS);
    const end = (): void => {
      stopListening();
      clearInterval(timer);
      clearTimeout(cutTimer);
    };
    this.#active = { source, follower, status: "waiting", end };
  }

  end(): void {
    this.#active?.end();
    this.#active = undefined;
    this.#context.problems.report("followedClockSilent", undefined);
    this.#context.problems.report("timecodeOff", undefined);
  }

  #steer(): void {
    if (!this.#active) return;
    const { source, follower, status: before } = this.#active;
    const hasMoved = follower.steer(this.offsetS);
    const { status } = follower;
    this.#active.status = status;
    const { timeS, durationS } = this.#clock.read();
    // Silence after the show's end is normal: the fleet gets switched off.
    const isMissed = status === "freewheeling" && timeS < durationS;
    this.#context.problems.report("followedClockSilent", { count: Number(isMissed), params: {} });
    this.#context.problems.report("timecodeOff", { count: this.#sources[source].isOff ? 1 : 0, params: {} });
    const wasCounting = this.#wasCounting;
    this.#wasCounting = follower.countdownS(this.offsetS) !== undefined;
    if (hasMoved || status !== before || this.#wasCounting !== wasCounting) this.#onChange();
  }

  #review(): void {
    const { atMs, durationS } = this.#clock.read();
    const { timecode: offsetS } = this.#offsetsS;
    const startS = offsetS === undefined ? undefined : -offsetS;
    const show = this.#active && { durationS, followsTimecode: this.#active.source === "timecode", startS };
    this.#problems.reviewStartTimes(atMs);
    this.#problems.reviewTimecode(show, atMs);
  }
}
