// Transforms between a show's own coordinate frame and the stage frame.

import type { Placement } from "#contract/api/show-schemas.ts";
import type { Fence } from "#contract/limits/safety-limits.ts";
import { libraryMessages } from "#contract/messages/library.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { type GeoPoint, StageProjection } from "#core/geo/stage-projection.ts";
import { CM_PER_M } from "#core/geo/units.ts";
import { changedPlayer, type Player, type Poses } from "../swarm/player.ts";

export const UNPLACED: Placement = { offsetCm: { x: 0, y: 0, z: 0 }, bearingDeg: 0, origin: null };

/** A rigid transform: a clockwise rotation about the vertical through the origin, then a translation. */
export interface Motion {
  turnDeg: number;
  shiftCm: [x: number, y: number, z: number];
}

/** Throws a 409 for a GPS origin without an anchor. */
export function stageFromShow({ offsetCm: { x, y, z }, bearingDeg, origin }: Placement, anchor?: GeoPoint): Motion {
  if (!origin) return { turnDeg: bearingDeg, shiftCm: [x, y, z] };
  if (!anchor) throw new RequestFailure(409, libraryMessages.showNeedsAnchor());
  const stage = new StageProjection(anchor);
  const { latitude, longitude, altitudeM } = origin;
  const [northM, eastM, upM] = [stage.northM(latitude), stage.eastM(longitude), stage.upM(altitudeM)];
  return { turnDeg: bearingDeg, shiftCm: [x + northM * 100, y + eastM * 100, z + upM * 100] };
}

/** Where a show's origin is on Earth, and which way its x axis points, clockwise from true north. */
export type EarthPlace = GeoPoint & { bearingDeg: number };

export function earthPlaceOf({ turnDeg, shiftCm: [x, y, z] }: Motion, anchor: GeoPoint): EarthPlace {
  const stage = new StageProjection(anchor);
  return {
    latitude: stage.latitude(x / CM_PER_M),
    longitude: stage.longitude(y / CM_PER_M),
    altitudeM: anchor.altitudeM + z / CM_PER_M,
    bearingDeg: tidy(turnDeg - 360 * Math.floor(turnDeg / 360)),
  };
}

export function inverseOf({ turnDeg, shiftCm: [x, y, z] }: Motion): Motion {
  const [cos, sin] = cosAndSin(turnDeg);
  return { turnDeg: -turnDeg, shiftCm: [-x * cos - y * sin, x * sin - y * cos, -z] };
}

export function movesNothing({ turnDeg, shiftCm }: Motion): boolean {
  return turnDeg % 360 === 0 && shiftCm.every((cm) => cm === 0);
}

export function movePositions(
  { turnDeg, shiftCm: [x, y, z] }: Motion,
  fromCm: ArrayLike<number>,
  toCm: Float32Array,
): void {
  const [cos, sin] = cosAndSin(turnDeg);
  for (let at = 0; at < toCm.length; at += 3) {
    const north = fromCm[at];
    const east = fromCm[at + 1];
    toCm[at] = north * cos - east * sin + x;
    toCm[at + 1] = north * sin + east * cos + y;
    toCm[at + 2] = fromCm[at + 2] + z;
  }
}

/** Drones without attitudes face their show's north, so `fromDeg` may be empty. */
export function turnAttitudes({ turnDeg }: Motion, fromDeg: Float32Array, toDeg: Float32Array): void {
  if (fromDeg.length > 0) toDeg.set(fromDeg);
  for (let at = 2; at < toDeg.length; at += 3) {
    const yawDeg = (fromDeg.length > 0 ? fromDeg[at] : 0) + turnDeg;
    toDeg[at] = Math.fround(yawDeg - 360 * Math.floor(yawDeg / 360)) % 360;
  }
}

/** The same show, moved. Closing it closes `player`. */
export function movedPlayer(player: Player, motion: Motion): Player {
  if (movesNothing(motion)) return player;
  const { ids } = player;
  const positionsCm = new Float32Array(ids.length * 3);
  const turnedDeg = motion.turnDeg % 360 === 0 ? undefined : new Float32Array(ids.length * 3);
  const place = (own: Poses): Poses => {
    movePositions(motion, own.positionsCm, positionsCm);
    if (turnedDeg) turnAttitudes(motion, own.attitudesDeg, turnedDeg);
    return { positionsCm, attitudesDeg: turnedDeg ?? own.attitudesDeg, colors: own.colors };
  };
  return changedPlayer(player, place);
}

function cosAndSin(degrees: number): [number, number] {
  const radians = (degrees * Math.PI) / 180;
  return [Math.cos(radians), Math.sin(radians)];
}

export function movePolygon(pointsCm: Fence["pointsCm"], { turnDeg, shiftCm }: Motion): Fence["pointsCm"] {
  const [cos, sin] = cosAndSin(turnDeg);
  return pointsCm.map(({ x, y }) => ({
    x: tidy(x * cos - y * sin + shiftCm[0]),
    y: tidy(x * sin + y * cos + shiftCm[1]),
  }));
}

/** Rotates and shifts a fence. It loses `pointsGeo`, which no longer applies. */
export function moveFence({ pointsGeo: _left, ...fence }: Fence, motion: Motion): Fence {
  const raised = (heightM: number | null) => (heightM === null ? null : tidy(heightM + motion.shiftCm[2] / CM_PER_M));
  return {
    ...fence,
    pointsCm: movePolygon(fence.pointsCm, motion),
    floorM: raised(fence.floorM),
    ceilingM: raised(fence.ceilingM),
  };
}

/** Rounds off floating-point noise, and −0, which JSON cannot hold. */
function tidy(value: number): number {
  return Math.round(value * 1e4) / 1e4 + 0;
}
