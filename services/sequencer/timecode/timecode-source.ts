import type { TimecodeSettings, TimecodeStatus } from "#contract/api/show-control-schemas.ts";
import { formatTimecode, type Timecode } from "#core/time/timecode.ts";
import { readArtTimecode } from "#formats/art-net/art-timecode.ts";
import { AddressSet } from "#runtime/network/address-set.ts";
import { nameOf, type Origin } from "#runtime/network/udp-port.ts";
import type { ClockReading, ClockSource } from "../clock/clock-follower.ts";
import { TIMECODE_RULES, TimecodeClock } from "./timecode-clock.ts";

const IGNORED_SHOWN_MS = 5000;

type Heard = Pick<TimecodeStatus, "signal" | "last" | "ignored">;
type Ignored = NonNullable<Heard["ignored"]>;

/** Art-Net timecode as a clock source. Of several senders, the first is kept until it falls silent. */
export class TimecodeSource implements ClockSource {
  readonly jumpS = TIMECODE_RULES.jumpS;
  readonly silenceMs = TIMECODE_RULES.silenceMs;
  readonly waitsInSilence = TIMECODE_RULES.waitsInSilence;
  isOff = true;
  readonly #now: () => number;
  readonly #listeners = new Set<(reading: ClockReading) => void>();
  #allowed: AddressSet | undefined;
  #streamId = 0;
  #current: { sender: string; clock: TimecodeClock; timecode: Timecode; atMs: number } | undefined;
  #ignored: { what: Ignored; atMs: number } | undefined;

  constructor(now: () => number) {
    this.#now = now;
  }

  configure({ enabled, allow, streamId }: Pick<TimecodeSettings, "enabled" | "allow" | "streamId">): void {
    this.isOff = !enabled;
    this.#allowed = allow.length > 0 ? new AddressSet(allow) : undefined;
    this.#streamId = streamId;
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
    const clock = this.#current?.sender === sender ? this.#current.clock : new TimecodeClock();
    this.#current = { sender, clock, timecode: packet.timecode, atMs };
    const reading = clock.hear(packet.timecode, atMs);
    if (reading) for (const listener of this.#listeners) listener(reading);
  }

  heard(): Heard {
    const current = this.#current;
    const ignored = this.#ignored && this.#now() - this.#ignored.atMs < IGNORED_SHOWN_MS ? this.#ignored.what : null;
    if (!current) return { signal: "silent", last: null, ignored };
    const { timecode, sender, clock, atMs } = current;
    const motion = clock.isParked ? "parked" : "running";
    return {
      signal: this.#isSilent() ? "silent" : motion,
      last: { timecode: formatTimecode(timecode), rate: timecode.rate, sender, ageS: (this.#now() - atMs) / 1000 },
      ignored,
    };
  }

  #reasonToIgnore(streamId: number, origin: Origin): Ignored["reason"] | undefined {
    if (streamId !== this.#streamId) return "otherStream";
    if (this.#allowed && !this.#allowed.has(origin.address)) return "notAllowed";
    return this.#isSilent() || this.#current?.sender === nameOf(origin) ? undefined : "secondSender";
  }

  #isSilent(): boolean {
    return !this.#current || this.#now() - this.#current.atMs > this.silenceMs;
  }
}
