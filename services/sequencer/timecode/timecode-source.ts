import {
  type FedTimecode,
  type StationInput,
  TIMECODE_DEFAULTS,
  type TimecodeSettings,
  type TimecodeStatus,
} from "#contract/api/show-control-schemas.ts";
import {
  dayLengthS,
  formatTimecode,
  parseTimecode,
  secondsOf,
  type Timecode,
  timecodeAt,
} from "#core/time/timecode.ts";
import { readArtTimecode } from "#formats/art-net/art-timecode.ts";
import { AddressSet } from "#runtime/network/address-set.ts";
import { nameOf, type Origin } from "#runtime/network/udp-port.ts";
import type { ClockReading } from "../clock/clock-follower.ts";
import type { HouseTimecode } from "../clock/clock-problems.ts";
import { TIMECODE_RULES, TimecodeClock } from "./timecode-clock.ts";

const IGNORED_SHOWN_MS = 5000;
/** A reading outside this was held up, or was stamped by the clock of a sequencer that has since restarted. */
const READING_AGE_MS = { least: -250, most: 1500 };
/** With no signal to wake it, a hidden tab may report only once a minute. */
const STATION_GONE_MS = 90_000;

type Heard = Pick<TimecodeStatus, "signal" | "last" | "ignored">;
type Ignored = NonNullable<Heard["ignored"]>;

export interface FeedingStation {
  id: string;
  sender: string;
  input: StationInput;
}

/** The sender in use. A station's readings are timed already, and a desk's packets need a `TimecodeClock`. */
type Current = { id: string; sender: string; timecode: Timecode; atMs: number } & (
  | { input: "artNet"; clock: TimecodeClock }
  | { input: StationInput; reading: ClockReading }
);

/**
 * Timecode as a clock source: Art-Net, and the LTC or MIDI timecode that stations decode. Of several senders of any
 * kind, the first is kept until it falls silent.
 */
export class TimecodeSource implements HouseTimecode {
  readonly jumpS = TIMECODE_RULES.jumpS;
  readonly silenceMs = TIMECODE_RULES.silenceMs;
  readonly #now: () => number;
  readonly #listeners = new Set<(reading: ClockReading) => void>();
  readonly #stationsHeardAtMs = new Map<string, number>();
  #settings = TIMECODE_DEFAULTS;
  #allowed: AddressSet | undefined;
  #reading: ClockReading | undefined;
  #current: Current | undefined;
  #ignored: { what: Ignored; atMs: number } | undefined;

  constructor(now: () => number) {
    this.#now = now;
  }

  get isOff(): boolean {
    const heardAtMs = Math.max(...this.#stationsHeardAtMs.values());
    return !this.#settings.enabled && this.#now() - heardAtMs > STATION_GONE_MS;
  }

  configure(settings: TimecodeSettings): void {
    this.#settings = settings;
    this.#allowed = settings.allow.length > 0 ? new AddressSet(settings.allow) : undefined;
  }

  forComparison(): ReturnType<HouseTimecode["forComparison"]> {
    const reading = this.#reading;
    if (!this.#current || !reading || this.#now() - reading.atMs > this.silenceMs) return undefined;
    const { rate } = this.#current.timecode;
    const { fleetToleranceS, fleetStartsAt } = this.#settings;
    // The setting may name a frame that this rate does not have.
    const start = parseTimecode(fleetStartsAt, rate) ?? parseTimecode(fleetStartsAt, 30);
    return { reading, rate, toleranceS: fleetToleranceS, ...(start && { startS: secondsOf(start) }) };
  }

  listen(onReading: (reading: ClockReading) => void): () => void {
    this.#listeners.add(onReading);
    return () => this.#listeners.delete(onReading);
  }

  receive(datagram: Uint8Array, origin: Origin): void {
    const atMs = this.#now();
    const packet = readArtTimecode(datagram);
    if (!packet) return;
    const sender = nameOf(origin);
    const reason = this.#reasonToIgnore(packet.streamId, origin);
    if (reason) {
      this.#ignored = { what: { sender, reason }, atMs };
      return;
    }
    const clock = this.#current?.id === sender && "clock" in this.#current ? this.#current.clock : new TimecodeClock();
    this.#current = { id: sender, sender, input: "artNet", clock, timecode: packet.timecode, atMs };
    const reading = clock.hear(packet.timecode, atMs);
    if (reading) this.#tell(reading);
  }

  /** Takes a station's report, which has no timecode while it hears none. */
  feed({ id, sender, input }: FeedingStation, fed?: FedTimecode): void {
    const atMs = this.#now();
    this.#stationsHeardAtMs.set(id, atMs);
    const ageMs = atMs - (fed?.atMs ?? atMs);
    if (!fed || ageMs < READING_AGE_MS.least || ageMs > READING_AGE_MS.most) return;
    if (this.#isTakenByOther(id)) {
      this.#ignored = { what: { sender, reason: "secondSender" }, atMs };
      return;
    }
    const { rate, isRunning } = fed;
    const timeS = fed.timeS + (isRunning ? ageMs / 1000 : 0);
    const before = this.isInUse(id) && this.#current?.input !== "artNet" ? this.#current?.reading : undefined;
    const expectedS = before ? before.timeS + (isRunning ? (atMs - before.atMs) / 1000 : 0) : timeS;
    const isCut = before?.isRunning !== isRunning || Math.abs(timeS - expectedS) > this.jumpS;
    const reading = { timeS, atMs, isRunning, isCut, periodS: dayLengthS(rate) };
    this.#current = { id, sender, input, reading, timecode: timecodeAt(timeS, rate), atMs };
    this.#tell(reading);
  }

  forgetStation(id: string): void {
    this.#stationsHeardAtMs.delete(id);
  }

  isInUse(id: string): boolean {
    return !this.#isSilent() && this.#current?.id === id;
  }

  heard(): Heard {
    const current = this.#current;
    const ignored = this.#ignored && this.#now() - this.#ignored.atMs < IGNORED_SHOWN_MS ? this.#ignored.what : null;
    if (!current) return { signal: "silent", last: null, ignored };
    const { timecode, input, sender, atMs } = current;
    const isParked = current.input === "artNet" ? current.clock.isParked : !current.reading.isRunning;
    const motion = isParked ? "parked" : "running";
    return {
      signal: this.#isSilent() ? "silent" : motion,
      last: {
        timecode: formatTimecode(timecode),
        rate: timecode.rate,
        input,
        sender,
        ageS: (this.#now() - atMs) / 1000,
      },
      ignored,
    };
  }

  #tell(reading: ClockReading): void {
    this.#reading = reading;
    for (const listener of this.#listeners) listener(reading);
  }

  #reasonToIgnore(streamId: number, origin: Origin): Ignored["reason"] | undefined {
    if (streamId !== this.#settings.streamId) return "otherStream";
    if (this.#allowed && !this.#allowed.has(origin.address)) return "notAllowed";
    return this.#isTakenByOther(nameOf(origin)) ? "secondSender" : undefined;
  }

  #isTakenByOther(id: string): boolean {
    return !this.#isSilent() && this.#current?.id !== id;
  }

  #isSilent(): boolean {
    return !this.#current || this.#now() - this.#current.atMs > this.silenceMs;
  }
}
