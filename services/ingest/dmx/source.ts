import type { DmxProtocol } from "#contract/limits/dmx-limits.ts";
import { DMX_SLOTS } from "#contract/stream/dmx-levels.ts";

/** The silence after which a source is lost. Art-Net repeats unchanged levels only every 4 s. */
const LOST_AFTER_MS: Record<DmxProtocol, number> = { artnet: 10_000, sacn: 2500 };
/** After this long, a lower sequence number is a sender that has restarted, and no packet that was overtaken. */
const SEQUENCE_LASTS_MS = 2500;
/** A packet is late if its number, less the last one, lies in this range. Some Art-Net senders never advance theirs. */
const LATE_STEPS: Record<DmxProtocol, [number, number]> = { artnet: [-64, -1], sacn: [-19, 0] };
/** sACN's default, which also ranks Art-Net. */
const USUAL_PRIORITY = 100;

/** One sender of one universe. */
export class Source {
  readonly protocol: DmxProtocol;
  address = "";
  name: string | undefined;
  priority = USUAL_PRIORITY;
  /** Why its packets are not used. */
  refusal: "ignored" | "preview" | undefined;
  /** Unset until it has given any that may be shown. */
  levels: Uint8Array | undefined;
  /** Levels that wait for an ArtSync. */
  held: Uint8Array | undefined;
  slotPriorities: { slots: Uint8Array; atMs: number } | undefined;
  /** When it last sent levels, or else was first heard. */
  heardAtMs: number;
  isLost = false;
  rateHz = 0;
  #counted: { frames: number; sinceMs: number };
  #last: { sequence: number; port: number; atMs: number } | undefined;

  constructor(protocol: DmxProtocol, nowMs: number) {
    this.protocol = protocol;
    this.heardAtMs = nowMs;
    this.#counted = { frames: 0, sinceMs: nowMs };
  }

  /** Notes the number, unless the packet is late. Another `port` is another program, which counts afresh. */
  isInOrder(sequence: number, nowMs: number, port = 0): boolean {
    const last = this.#last;
    if (last?.port === port && nowMs - last.atMs < SEQUENCE_LASTS_MS) {
      const signedStep = ((sequence - last.sequence) << 24) >> 24;
      const [least, most] = LATE_STEPS[this.protocol];
      if (signedStep >= least && signedStep <= most) return false;
    }
    this.#last = { sequence, port, atMs: nowMs };
    return true;
  }

  countFrame(nowMs: number): void {
    this.#counted.frames++;
    this.heardAtMs = nowMs;
    this.isLost = false;
  }

  /** Shows the levels that were held. Returns whether there were any. */
  release(): boolean {
    if (!this.held) return false;
    [this.levels, this.held] = [this.held, undefined];
    return true;
  }

  /** Call it a few times a second. Returns whether anything timed out. */
  age(nowMs: number): boolean {
    const { frames, sinceMs } = this.#counted;
    if (nowMs - sinceMs >= 1000) {
      this.rateHz = (1000 * frames) / (nowMs - sinceMs);
      this.#counted = { frames: 0, sinceMs: nowMs };
    }
    const hasLapsed = (atMs: number): boolean => nowMs - atMs >= LOST_AFTER_MS[this.protocol];
    if (!this.isLost && hasLapsed(this.heardAtMs)) {
      this.isLost = true;
      this.levels = this.held = undefined;
      return true;
    }
    if (!this.slotPriorities || !hasLapsed(this.slotPriorities.atMs)) return false;
    this.slotPriorities = undefined;
    return true;
  }
}

/** A copy, in which the slots that a short frame lacks are 0. */
export function wholeFrame(slots: Uint8Array): Uint8Array {
  const frame = new Uint8Array(DMX_SLOTS);
  frame.set(slots);
  return frame;
}
