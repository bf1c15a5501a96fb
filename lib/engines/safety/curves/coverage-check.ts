import type { HeightField } from "#model/terrain/height-field.ts";
import { HeightPyramid } from "#model/terrain/height-pyramid.ts";
import type { UncheckedList } from "../results/unchecked-list.ts";
import { addPart, hullBottom, hullTop, PIECE_SIZE, type Pieces, travel, X, Y } from "./pieces.ts";

/** Returns a check of when the flight that `pieces` then holds is over ground that the terrain does not know. */
export function coverageCheck(unchecked: UncheckedList, terrain: HeightField, pieces: Pieces) {
  const relief = new HeightPyramid(terrain);
  const part = new Float64Array(8);

  /** Bisects a part of a piece until its ground is known, or it is a quarter of a pixel long. */
  function leaves(at: number, from: number, to: number): boolean {
    part.fill(0);
    for (const axis of [X, Y]) addPart(pieces.values, at + axis, from, to - from, 1, part, axis - X);
    const [southM, northM] = [hullBottom(part, 0) / 100, hullTop(part, 0) / 100];
    if (relief.knows(southM, northM, hullBottom(part, 4) / 100, hullTop(part, 4) / 100)) return false;
    if (!terrain.knows(part[0], part[4])) return true;
    if (travel(part, 0) + travel(part, 4) <= terrain.pixelCm / 4) return false;
    return leaves(at, from, (from + to) / 2) || leaves(at, (from + to) / 2, to);
  }

  return (droneId: number): void => {
    let first = 0;
    while (first < pieces.end && !leaves(first, 0, 1)) first += PIECE_SIZE;
    if (first >= pieces.end) return;
    let last = pieces.end - PIECE_SIZE;
    while (!leaves(last, 0, 1)) last -= PIECE_SIZE;
    unchecked.add("beyondTerrain", [droneId], pieces.timeAt(first, 0), pieces.timeAt(last, 1));
  };
}
