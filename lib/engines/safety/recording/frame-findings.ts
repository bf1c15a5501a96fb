import { isDeepStrictEqual } from "node:util";
import { DIFFERENCE_SPAN_S, type Fence, type Limits, type LiveKind, MEASURES } from "#contract/limits/safety-limits.ts";
import { AircraftStates } from "#model/swarm/aircraft-states.ts";
import type { Frame, FrameResult, FrameViolation, UncheckedCause } from "../frames/frame.ts";
import { FrameChecker } from "../frames/frame-checker.ts";
import type { Ground } from "../ground.ts";
import type { CheckCollector } from "../results/check-collector.ts";
import type { RowFrame } from "./row-frames.ts";
import type { Silence } from "./silences.ts";

/** Longer than the checker can be behind its frames. */
const SETTLED_AFTER_S = 8;
/** Between two of these, a drone moves too little to show on a map. */
const OUTLINE_EVERY_S = 0.25;
/** A drone's unchecked times with a shorter break between them are one. */
const JOIN_S = 1;
/** A sudden stop or start shows as acceleration for this long on either side. */
const STOP_SHOWS_S = 2 * DIFFERENCE_SPAN_S + 0.1;

export interface FrameFindingsOptions {
  ids: Uint16Array;
  /** Those of the result. Others may be in force at times. */
  limits: Limits;
  ground: Ground;
  /** How far the times of the samples may be off. Unset if they are exact. */
  timing?: Pick<Frame, "jitterS" | "lagsCm" | "syncKeys">;
  silences?: readonly Silence[];
}

/** Runs frames through the checker, and passes its violations and extremes to the collector. */
export class FrameFindings {
  readonly aircraft = new AircraftStates();
  readonly checker: FrameChecker;
  readonly #options: FrameFindingsOptions;
  readonly #collector: CheckCollector;
  readonly #hasStarted: Uint8Array;
  /** By id, the silences for which a drone is given a place. */
  readonly #filledIn = new Map<number, Silence[]>();
  /** By cause and id, the unchecked time that may still grow. */
  readonly #unchecked = new Map<UncheckedCause, Map<number, { startS: number; endS: number }>>();
  readonly #fencePlaces = new Map<Fence, number>();
  #roster: RowFrame["roster"];
  #outlinedAtS = Number.NEGATIVE_INFINITY;
  #settledAtS = 0;

  constructor(collector: CheckCollector, options: FrameFindingsOptions) {
    const { ids, limits, ground, silences = [] } = options;
    this.#options = options;
    this.#collector = collector;
    this.#hasStarted = new Uint8Array(ids.length);
    for (const silence of silences) {
      if (silence.place === "none" || silence.cause === "noSampleTimes") continue;
      const own = this.#filledIn.get(ids[silence.row]) ?? [];
      this.#filledIn.set(ids[silence.row], own);
      own.push(silence);
    }
    const sink = { violation: this.#addViolation.bind(this), unchecked: this.#addUnchecked.bind(this) };
    this.checker = new FrameChecker(limits, sink, { isStored: true, aircraft: this.aircraft });
    this.checker.setGround(ground);
  }

  add(frame: RowFrame): void {
    const { timeS, positionsCm, sampledAtS, isCut, roster } = frame;
    const { ids, timing } = this.#options;
    if (roster && roster !== this.#roster) this.aircraft.hear(roster);
    this.#roster = roster;
    this.#noteExtremes(this.checker.check({ timeS, positionsCm, sampledAtS, isCut, ids, ...timing }));
    if (timeS - this.#outlinedAtS >= OUTLINE_EVERY_S) this.#outline(frame);
    if (timeS - this.#settledAtS < SETTLED_AFTER_S) return;
    this.#collector.findings.settle(this.#settledAtS);
    this.#settledAtS = timeS;
  }

  finish(): void {
    this.#noteExtremes(this.checker.finish());
    for (const [cause, open] of this.#unchecked) for (const [id, time] of open) this.#close(cause, id, time);
  }

  #addViolation({ kind, droneIds, timeS: seenS, value, limit, fence, positionCm }: FrameViolation): void {
    const { x, y, z } = positionCm;
    const timeS = Math.max(seenS, 0);
    if (this.#isArtefact(kind, droneIds[0], seenS)) return;
    if (droneIds.length <= 2 && (this.#isEstimated(droneIds[0], seenS) || this.#isEstimated(droneIds[1], seenS))) {
      const cause = kind === "distance" ? "distanceUncertain" : "boundaryUncertain";
      for (const id of Array.from(droneIds)) this.#addUnchecked(cause, id, timeS, timeS);
      return;
    }
    this.#collector.findings.add({
      ...{ kind, droneIds, timeS, startS: timeS, endS: timeS, value, limit, positionCm: { x, y, z } },
      ...(fence && { fence: this.#placeOf(fence), fenceName: fence.name }),
    });
  }

  /** Whether a value may come from the place that a silent drone was given, and not from its flight. */
  #isArtefact(kind: LiveKind, id: number, timeS: number): boolean {
    if (kind === "distance" || kind === "fence" || kind === "altitude") return false;
    return (this.#filledIn.get(id) ?? []).some(({ place, startS, endS }) => {
      if (place !== "last")
        return timeS >= startS - (kind === "acceleration" ? STOP_SHOWS_S / 2 : -1e-6) && timeS <= endS;
      if (kind === "floor") return false;
      const isAtStop = kind === "acceleration" && Math.abs(timeS - startS) <= STOP_SHOWS_S;
      return isAtStop || Math.abs(timeS - endS) <= STOP_SHOWS_S;
    });
  }

  #isEstimated(id: number, timeS: number): boolean {
    const silences = this.#filledIn.get(id) ?? [];
    return silences.some(({ place, startS, endS }) => place !== "last" && timeS >= startS && timeS <= endS);
  }

  #placeOf(fence: Fence): number | undefined {
    const place =
      this.#fencePlaces.get(fence) ?? this.#options.limits.fences.findIndex((own) => isDeepStrictEqual(own, fence));
    this.#fencePlaces.set(fence, place);
    return place < 0 ? undefined : place;
  }

  #addUnchecked(cause: UncheckedCause, id: number, fromS: number, toS: number): void {
    const open = this.#unchecked.get(cause) ?? new Map();
    this.#unchecked.set(cause, open);
    const time = open.get(id);
    if (time && fromS <= time.endS + JOIN_S) {
      time.startS = Math.min(time.startS, fromS);
      time.endS = Math.max(time.endS, toS);
      return;
    }
    if (time) this.#close(cause, id, time);
    open.set(id, { startS: fromS, endS: toS });
  }

  #close(cause: UncheckedCause, id: number, { startS, endS }: { startS: number; endS: number }): void {
    this.#collector.unchecked.add(cause === "tooSlow" ? "notHeard" : cause, [id], startS, endS);
  }

  #noteExtremes({ extremes }: FrameResult): void {
    for (const measure of MEASURES) {
      const { value, timeS, droneId, otherId } = extremes[measure];
      if (!Number.isFinite(value) || this.#isArtefact(measure, droneId, timeS)) continue;
      this.#collector.trackers[measure].note(value, Math.max(timeS, 0), droneId, otherId);
    }
  }

  #outline({ timeS, positionsCm }: RowFrame): void {
    const { topView } = this.#collector;
    this.#outlinedAtS = timeS;
    for (let row = 0; row < this.#hasStarted.length; row++) {
      if (Number.isNaN(positionsCm[row * 3])) continue;
      if (this.#hasStarted[row]) topView.visit(positionsCm[row * 3], positionsCm[row * 3 + 1]);
      else topView.start(positionsCm[row * 3], positionsCm[row * 3 + 1]);
      this.#hasStarted[row] = 1;
    }
  }
}
