import { create } from "@bufbuild/protobuf";
import { FrameEncoder } from "#contract/stream/frame-encoder.ts";
import { columnOf, MAX_DRONES } from "#core/drones/columns.ts";
import { type SwarmColumns, stampOf } from "#core/drones/swarm-columns.ts";
import { RemoteClock } from "#core/time/remote-clock.ts";
import { FeedSchema, Mode, type Plan } from "#proto";
import { FrameSequence } from "./frame-sequence.ts";
import { encodeMessage, type SendPass, type Totals } from "./messages.ts";
import type { Station } from "./station.ts";

/** A keyframe with no drones. */
const BLANK = encodeMessage({ body: { case: "plan", value: new FrameEncoder().keyframe() } });
/** The sequencer's pace, in milliseconds between plans. */
const INTERVAL_MS = { full: 1000 / 30, throttled: 100 };

/** The plan, for the stations that ask for it. It is encoded only while one of them can take it. */
export class PlanLayer {
  /** The programme shows the plan in place of the fleet. */
  isOnProgramme = false;
  readonly #now: () => number;
  readonly #frames: FrameSequence;
  readonly #clock = new RemoteClock();
  /** The stations that have been told that there is no plan. */
  readonly #blank = new WeakSet<Station>();
  readonly #ids = new Uint16Array(MAX_DRONES);
  readonly #positionsCm = new Int32Array(MAX_DRONES * 3);
  readonly #colors = new Int32Array(MAX_DRONES);
  #plan: Plan | undefined;
  #encoded: Plan | undefined;

  constructor(now: () => number, totals: Totals) {
    this.#now = now;
    this.#frames = new FrameSequence("plan", now, totals);
  }

  show(plan: Plan | undefined, stations: Iterable<Station>): void {
    this.#plan = plan;
    if (plan) this.#clock.observe(plan.sentAtMs, this.#now());
    const receivers = [...stations].filter((station) => this.#isFor(station));
    if (plan && receivers.some((station) => station.canTakeFrame(this.#now()))) this.#send(plan, receivers);
    for (const station of stations) {
      if (!this.#isFor(station) || this.#encoded !== plan) station.needsKeyframe.plan = true;
    }
  }

  catchUp(station: Station, pass: SendPass): void {
    if (!station.layer) return;
    if (this.#plan && this.#isFor(station)) {
      // Nobody could take this plan when it came, so all of them wait for a keyframe.
      if (this.#encoded !== this.#plan) this.#send(this.#plan, []);
      this.#blank.delete(station);
      this.#frames.catchUp(station, pass);
    } else if (!this.#blank.has(station)) {
      this.#blank.add(station);
      station.needsKeyframe.plan = true;
      station.sendFrame(pass.withTime(BLANK), pass.timeMs);
    }
  }

  #isFor({ layer }: Station): boolean {
    if (!this.#plan || !layer) return false;
    return { plan: true, ghosts: this.#plan.isCompared, programme: this.isOnProgramme }[layer];
  }

  #send(plan: Plan, receivers: Station[]): void {
    const sentAtMs = Math.floor(plan.sentAtMs);
    const sampledAtMs = sentAtMs + this.#clock.offsetMs;
    const intervalMs = plan.isCompared || this.isOnProgramme ? INTERVAL_MS.full : INTERVAL_MS.throttled;
    const facts = {
      cut: plan.cuts !== this.#encoded?.cuts || plan.showId !== this.#encoded.showId,
      feeds: [create(FeedSchema, { mode: Mode.PLAYBACK, sampledAtMs, intervalMs })],
      sampledAtMs,
      sampledAtStamp: stampOf(sentAtMs),
    };
    this.#frames.send(this.#columnsOf(plan, facts.sampledAtStamp), facts, receivers);
    this.#encoded = plan;
    for (const station of receivers) if (!station.needsKeyframe.plan) this.#blank.delete(station);
  }

  /** In whole centimetres, and without the drones that are not in the show at this time. */
  #columnsOf(plan: Plan, stamp: number): SwarmColumns {
    const ids = columnOf(Uint16Array, plan.ids);
    const fromCm = columnOf(Float32Array, plan.positionsCm, ids.length * 3);
    const colors = columnOf(Int32Array, plan.colors, ids.length);
    const toCm = this.#positionsCm;
    let count = 0;
    for (let row = 0; row < ids.length; row++) {
      if (Number.isNaN(fromCm[row * 3])) continue;
      for (let axis = 0; axis < 3; axis++) toCm[count * 3 + axis] = Math.round(fromCm[row * 3 + axis]);
      this.#ids[count] = ids[row];
      this.#colors[count++] = colors[row];
    }
    const stamps = Uint32Array.of(stamp);
    return {
      ids: this.#ids.subarray(0, count),
      positionsCm: toCm.subarray(0, count * 3),
      colors: this.#colors.subarray(0, count),
      placedAtMs: stamps,
      heardAtMs: stamps,
    };
  }
}
