import { FrameEncoder, type FrameFacts } from "#contract/stream/frame-encoder.ts";
import type { SwarmColumns } from "#core/drones/swarm-columns.ts";
import { encodeMessage, SendPass, type Totals } from "./messages.ts";
import type { SequenceName, Station } from "./station.ts";

/** A sequence of delta frames, encoded once, with a keyframe for the stations that lack the one before. */
export class FrameSequence {
  readonly #name: SequenceName;
  readonly #now: () => number;
  readonly #totals: Totals;
  readonly #encoder = new FrameEncoder();
  #keyframe: Uint8Array | undefined;

  constructor(name: SequenceName, now: () => number, totals: Totals) {
    this.#name = name;
    this.#now = now;
    this.#totals = totals;
  }

  send(columns: SwarmColumns, facts: FrameFacts, stations: Iterable<Station>): void {
    const name = this.#name;
    const totals = this.#totals;
    const value = this.#encoder.encode(columns, facts);
    this.#keyframe = undefined;

    const timeMs = this.#now();
    const message = encodeMessage({ timeMs, body: { case: name, value } });
    const newcomers: Station[] = [];
    for (const station of stations) {
      if (!station.canTakeFrame(timeMs)) {
        station.needsKeyframe[name] = true;
        totals.skipped += Number(station.isBehind);
      } else if (station.needsKeyframe[name]) {
        newcomers.push(station);
      } else {
        station.sendFrame(message, timeMs);
        if (name === "frame") station.swarmFrames++;
        totals.frames++;
        totals.bytes += message.length;
      }
    }
    if (newcomers.length === 0) return;
    // After the others, so that those who keep up never wait for a keyframe to be encoded.
    const pass = new SendPass(timeMs, totals);
    for (const station of newcomers) this.catchUp(station, pass);
  }

  /** Sends the last frame whole, if the station lacks it. */
  catchUp(station: Station, pass: SendPass): void {
    if (!station.needsKeyframe[this.#name]) return;
    this.#keyframe ??= encodeMessage({ body: { case: this.#name, value: this.#encoder.keyframe() } });
    station.needsKeyframe[this.#name] = false;
    station.sendFrame(pass.withTime(this.#keyframe), pass.timeMs);
    this.#totals.keyframes++;
  }
}
