import { HeightPyramid } from "#model/terrain/height-pyramid.ts";
import type { Ground } from "../ground.ts";
import type { FindingList } from "../results/finding-list.ts";
import { addPart, cubicAt, hullBottom, hullTop, PIECE_SIZE, type Pieces, travel, X, Y, Z } from "./pieces.ts";
import { Polynomial } from "./polynomial.ts";
import { TOLERANCE } from "./tolerances.ts";

/** Over a stretch of path this short, and of at most half a pixel, the terrain is taken to slope evenly. */
const STRIDE_CM = { least: 5, most: 100 };

/** Returns a check of where the flight that `pieces` then holds is lower above the ground than the floor. */
export function floorCheck(findings: FindingList, ground: Ground, floorM: number, pieces: Pieces) {
  const { terrain } = ground;
  const relief = terrain && new HeightPyramid(terrain);
  const floorCm = floorM * 100 - TOLERANCE.floor;
  const strideCm = terrain ? Math.max(STRIDE_CM.least, Math.min(terrain.pixelCm / 2, STRIDE_CM.most)) : Infinity;
  const clearCm = Math.max(terrain?.terrain.lowM ?? 0, terrain?.terrain.highM ?? 0, 0) * 100 + floorCm;
  const part = new Float64Array(12);
  const polynomial = new Polynomial();

  /** Bisects a part of a piece until it is clear of the ground below it, or one stride long. */
  function checkPart(droneId: number, at: number, from: number, to: number): void {
    part.fill(0);
    for (const axis of [X, Y, Z]) addPart(pieces.values, at + axis, from, to - from, 1, part, axis - X);
    if (!relief || travel(part, 0) + travel(part, 4) <= strideCm) {
      solve(droneId, at, from, to);
      return;
    }
    const [southM, northM] = [hullBottom(part, 0) / 100, hullTop(part, 0) / 100];
    const [westM, eastM] = [hullBottom(part, 4) / 100, hullTop(part, 4) / 100];
    const { highM } = relief.within(southM, northM, westM, eastM);
    if (hullBottom(part, 8) >= highM * 100 + floorCm) return;
    checkPart(droneId, at, from, (from + to) / 2);
    checkPart(droneId, at, (from + to) / 2, to);
  }

  function solve(droneId: number, at: number, from: number, to: number): void {
    const startCm = ground.heightCm(part[0], part[4]);
    part[8] -= startCm;
    part[9] -= ground.heightCm(cubicAt(part, 0, 1), cubicAt(part, 4, 1)) - startCm;
    if (hullBottom(part, 8) >= floorCm) return;
    // Negated, so that its peak is the lowest point.
    polynomial.setCubic(part, 8, -1);
    const edges = polynomial.stretchesFrom(-floorCm, 0, 1);
    for (let edge = 0; edge < edges.length; edge += 2) {
      const lowest = polynomial.peakShare(edges[edge], edges[edge + 1]);
      const shares = [edges[edge], edges[edge + 1], lowest].map((share) => from + share * (to - from));
      const [startS, endS, timeS] = shares.map((share) => pieces.timeAt(at, share));
      findings.add({
        ...{ kind: "floor", droneIds: [droneId], startS, endS, timeS, limit: floorM },
        ...{ value: cubicAt(part, 8, lowest) / 100, positionCm: pieces.pointAt(at, shares[2]) },
      });
    }
  }

  return (droneId: number): void => {
    const { values, end } = pieces;
    for (let at = 0; at < end; at += PIECE_SIZE) {
      if (values[at + Z] - travel(values, at + Z) < clearCm) checkPart(droneId, at, 0, 1);
    }
  };
}
