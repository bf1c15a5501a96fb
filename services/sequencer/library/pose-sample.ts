import { bytesOf, columnFor, MAX_DRONES } from "#core/drones/columns.ts";
import type { Poses } from "#model/swarm/player.ts";
import type { ShowSample } from "#proto";

/** Of the drones among `wanted` that are there. `poses` are in the order of `allIds`. */
export function sampleOfPoses(
  allIds: Uint16Array,
  { positionsCm, attitudesDeg, colors }: Poses,
  wanted = allIds,
): Pick<ShowSample, "ids" | "positionsCm" | "attitudesDeg" | "colors"> {
  const rowOf = new Int32Array(MAX_DRONES).fill(-1);
  for (let row = 0; row < allIds.length; row++) if (!Number.isNaN(positionsCm[row * 3])) rowOf[allIds[row]] = row;
  const found = wanted.filter((id) => rowOf[id] >= 0);
  return {
    ids: bytesOf(found),
    positionsCm: columnFor(Float32Array, found, (id, axis) => positionsCm[rowOf[id] * 3 + axis], 3),
    attitudesDeg: columnFor(Float32Array, found, (id, axis) => attitudesDeg[rowOf[id] * 3 + axis] ?? 0, 3),
    colors: columnFor(Uint8Array, found, (id, part) => colors[rowOf[id] * 4 + part], 4),
  };
}
