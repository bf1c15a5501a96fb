import type { FindingKind } from "../limits.ts";
import type { Extreme, Extremes, FrameViolation, Place, ViolationSink } from "./frame.ts";

const blank = (): Extreme => ({ value: 0, timeS: 0, droneId: -1, otherId: -1 });

/** Keeps a frame's extremes, and hands on its violations without making an object for each. */
export class Tally {
  readonly extremes: Extremes = {
    distance: blank(),
    altitude: blank(),
    speed: blank(),
    climb: blank(),
    descent: blank(),
    acceleration: blank(),
  };
  readonly #sink: ViolationSink;
  readonly #one = new Uint16Array(1);
  readonly #two = new Uint16Array(2);
  readonly #violation: FrameViolation = {
    kind: "distance",
    droneIds: this.#one,
    isCrowd: false,
    timeS: 0,
    value: 0,
    xCm: 0,
    yCm: 0,
    zCm: 0,
  };

  constructor(sink: ViolationSink) {
    this.#sink = sink;
  }

  beginFrame(): void {
    for (const extreme of Object.values(this.extremes)) setExtreme(extreme, Number.NEGATIVE_INFINITY, 0, -1);
    this.extremes.distance.value = Number.POSITIVE_INFINITY;
  }

  drone(kind: FindingKind, id: number, timeS: number, value: number, atCm: Place): void {
    this.#one[0] = id;
    this.#report(kind, this.#one, false, timeS, value, atCm);
  }

  pair(id: number, otherId: number, timeS: number, distanceM: number, atCm: Place): void {
    this.#two[0] = Math.min(id, otherId);
    this.#two[1] = Math.max(id, otherId);
    this.#report("distance", this.#two, false, timeS, distanceM, atCm);
  }

  crowd(ids: Uint16Array, timeS: number, distanceM: number, atCm: Place): void {
    this.#report("distance", ids, true, timeS, distanceM, atCm);
  }

  #report(kind: FindingKind, ids: Uint16Array, isCrowd: boolean, timeS: number, value: number, atCm: Place): void {
    const violation = this.#violation;
    violation.kind = kind;
    violation.droneIds = ids;
    violation.isCrowd = isCrowd;
    violation.timeS = timeS;
    violation.value = value;
    violation.xCm = atCm.x;
    violation.yCm = atCm.y;
    violation.zCm = atCm.z;
    this.#sink(violation);
  }
}

export function setExtreme(extreme: Extreme, value: number, timeS: number, droneId: number, otherId = -1): void {
  extreme.value = value;
  extreme.timeS = timeS;
  extreme.droneId = droneId;
  extreme.otherId = otherId;
}
