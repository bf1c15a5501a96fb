import type { Beam, PartModel } from "./profile.ts";
import { TRANSFORM_LENGTH } from "./transform.ts";

/** Each universe's slots, by its number from 1. Nothing for a universe that is not heard. A `Map` will do. */
export interface Levels {
  get(universe: number): Uint8Array | null | undefined;
}

/** Columns in the rig's frame. NaN is unknown. Colours are linear sRGB from 0 to 1, three numbers each. */
export interface RigState {
  /** In the rig's order. A fixture with several beams has the values of its brightest. */
  fixtures: {
    intensity: Float64Array;
    color: Float64Array;
    panDeg: Float64Array;
    tiltDeg: Float64Array;
    beamDeg: Float64Array;
  };
  /** For drawing, so never NaN: a beam that is unknown is dark, and at rest. */
  beams: {
    list: Array<Beam & { fixture: number }>;
    originM: Float32Array;
    /** Of length 1. */
    direction: Float32Array;
    color: Float32Array;
    intensity: Float32Array;
    angleDeg: Float32Array;
  };
  /** Every part of every fixture, as it is turned now. Those with a model are drawn. */
  parts: {
    list: Array<{ fixture: number; model?: PartModel; moves: boolean }>;
    /** A `Transform` each. */
    transforms: Float32Array;
  };
}

export function emptyRigState(
  fixtureCount: number,
  beams: RigState["beams"]["list"],
  parts: RigState["parts"]["list"],
): RigState {
  const ofFixtures = (width = 1) => new Float64Array(fixtureCount * width).fill(Number.NaN);
  const ofBeams = (width = 1) => new Float32Array(beams.length * width);
  return {
    fixtures: {
      intensity: ofFixtures(),
      color: ofFixtures(3),
      panDeg: ofFixtures(),
      tiltDeg: ofFixtures(),
      beamDeg: ofFixtures(),
    },
    beams: {
      list: beams,
      originM: ofBeams(3),
      direction: ofBeams(3),
      color: ofBeams(3),
      intensity: ofBeams(),
      angleDeg: ofBeams(),
    },
    parts: { list: parts, transforms: new Float32Array(parts.length * TRANSFORM_LENGTH) },
  };
}

/** One fixture's row, as the API gives it. */
export function fixtureState({ fixtures }: RigState, index: number) {
  const known = (value: number) => (Number.isNaN(value) ? null : value);
  const [r, g, b] = fixtures.color.subarray(index * 3, index * 3 + 3);
  return {
    intensity: known(fixtures.intensity[index]),
    color: Number.isNaN(r) ? null : { r, g, b },
    panDeg: known(fixtures.panDeg[index]),
    tiltDeg: known(fixtures.tiltDeg[index]),
    beamDeg: known(fixtures.beamDeg[index]),
  };
}
