import type { Fence, LiveKind } from "#contract/limits/safety-limits.ts";
import type { Extreme, Extremes, FrameSink, FrameViolation, Place } from "./frame.ts";

const blank = (): Extreme => ({ value: 0, timeS: 0, droneId: -1, otherId: -1 });

/** Keeps a frame's extremes, and passes its violations to the sink without allocating an object for each. */
export class FrameReporter {
  readonly extremes: Extremes = {
    distance: blank(),
    altitude: blank(),
    speed: blank(),
    climb: blank(),
    descent: blank(),
    acceleration: blank(),
  };
  readonly sink: FrameSink;
  readonly #one = new Uint16Array(1);
  readonly #two = new Uint16Array(2);
  readonly #violation: FrameViolation = {
    kind: "distance",
    droneIds: this.#one,
    isCluster: false,
    timeS: 0,
    value: 0,
    limit: 0,
    fence: undefined,
    positionCm: { x: 0, y: 0, z: 0 },
  };

  constructor(sink: FrameSink) {
    this.sink = sink;
  }

  beginFrame(): void {
    for (const extreme of Object.values(this.extremes)) setExtreme(extreme, Number.NEGATIVE_INFINITY, 0, -1);
    this.extremes.distance.value = Number.POSITIVE_INFINITY;
  }

  drone(kind: LiveKind, id: number, timeS: number, value: number, limit: number, atCm: Place, fence?: Fence): void {
    this.#one[0] = id;
    this.report(kind, this.#one, timeS, value, limit, atCm, fence);
  }

  pair(id: number, otherId: number, timeS: number, distanceM: number, limitM: number, atCm: Place): void {
    this.#two[0] = Math.min(id, otherId);
    this.#two[1] = Math.max(id, otherId);
    this.report("distance", this.#two, timeS, distanceM, limitM, atCm);
  }

  report(
    kind: LiveKind,
    ids: Uint16Array,
    timeS: number,
    value: number,
    limit: number,
    atCm: Place,
    fence?: Fence,
  ): void {
    const violation = this.#violation;
    violation.kind = kind;
    violation.droneIds = ids;
    violation.isCluster = ids.length > 2;
    violation.timeS = timeS;
    violation.value = value;
    violation.limit = limit;
    violation.positionCm = atCm;
    violation.fence = fence;
    this.sink.violation(violation);
  }
}

export function setExtreme(extreme: Extreme, value: number, timeS: number, droneId: number, otherId = -1): void {
  extreme.value = value;
  extreme.timeS = timeS;
  extreme.droneId = droneId;
  extreme.otherId = otherId;
}
