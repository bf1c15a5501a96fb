// A floor or ceiling that a map gives above sea level stays there when the anchor's altitude changes.
import type { Fence } from "#contract/limits/safety-limits.ts";

type Heights = Pick<Fence, "floorM" | "ceilingM">;
type AboveSea = NonNullable<Fence["aboveSea"]>;

/** A fence stays valid wherever the anchor goes: within these heights, and this thick. */
const RANGE_M = { lowest: -9999, highest: 99_999, thinnest: 0.01 };

/** Recomputes sea-level heights for an anchor at this altitude. An edited height stays relative to the stage. */
export function withHeightsAbove(given: Fence, anchorAltitudeM: number): Fence {
  const { aboveSea: held, ...fence } = given;
  if (!held) return given;
  const aboveSea: AboveSea = { anchorAltitudeM };
  const unedited = heightsOf(fence, held);
  for (const side of ["floorM", "ceilingM"] as const) {
    if (held[side] !== undefined && fence[side] === unedited[side]) aboveSea[side] = held[side];
  }
  if (aboveSea.floorM === undefined && aboveSea.ceilingM === undefined) return fence;
  return { ...fence, ...heightsOf(fence, aboveSea), aboveSea };
}

function heightsOf(fence: Heights, { floorM, ceilingM, anchorAltitudeM }: AboveSea): Heights {
  const { lowest, highest, thinnest } = RANGE_M;
  const onStage = (altitudeM: number, leastM: number, mostM: number): number =>
    Math.round(Math.min(Math.max(altitudeM - anchorAltitudeM, leastM), mostM) * 1e6) / 1e6 + 0;
  const topM = ceilingM === undefined ? (fence.ceilingM ?? highest) : highest;
  const bottomM = floorM === undefined ? fence.floorM : onStage(floorM, lowest, topM - thinnest);
  return {
    floorM: bottomM,
    ceilingM: ceilingM === undefined ? fence.ceilingM : onStage(ceilingM, (bottomM ?? lowest) + thinnest, highest),
  };
}
