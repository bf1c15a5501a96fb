import { type Box3, MathUtils, Spherical, Vector3 } from "three";
import type { VIEW_NAMES } from "#contract/api/view-schemas.ts";
import { type FreeArea, WHOLE_PICTURE } from "./free-area.ts";

const NEAR_M = { least: 0.2, most: 25 };
const SHARE_OF_ROOM = 1 / 40;

export type ViewName = (typeof VIEW_NAMES)[number];

/** The camera's direction from its target. Azimuth 0 is south of it, and a quarter turn is east. */
export interface Angles {
  azimuthRad: number;
  elevationRad: number;
}

export interface Shot extends Angles {
  targetM: Vector3;
  distanceM: number;
}

/** The tangents of half the angles that the swarm may fill. */
export interface Lens {
  across: number;
  up: number;
}

/** The height of what the usual lens sees, over its distance. */
export const VIEW_HEIGHT_PER_RANGE = 0.83;
export const EYE_HEIGHT_M = 1.7;
export const LOWEST_EYE_M = 0.5;
/** How much of the free area the swarm fills, and at most how much of the picture's height. */
const FILL = { ofFreeArea: 0.92, mostUp: 0.84 };
/** A swarm that has drifted further out than this is about to be covered. */
const EDGE_OF_FREE_AREA = 0.98;
const NEAREST_M = 15;
/** The audience stands back far enough to look up at no more than this. */
const STEEPEST_GAZE_RAD = MathUtils.degToRad(19);

/** The overview's steepest gaze down and up, and how far it stays above the ground as seen from the stage. */
const OVERVIEW_RAD = { down: 0.32, up: 0.24, overGround: 0.07 };

const FIXED_ANGLES = {
  // Just short of straight down, where "up" on the screen would be undefined.
  top: { azimuthRad: 0, elevationRad: Math.PI / 2 - 1e-4 },
  front: { azimuthRad: 0, elevationRad: 0 },
  side: { azimuthRad: Math.PI / 2, elevationRad: 0 },
};

/** The shot that shows a whole box of the scene, from a named view or from given angles. */
export function frameBox(boxM: Box3, view: ViewName | Angles, lens: Lens): Shot {
  if (view === "audience") return fromAudience(boxM, lens);
  if (view === "overview") return fromAngles(boxM, overviewAngles(boxM, lens), lens);
  return fromAngles(boxM, typeof view === "string" ? FIXED_ANGLES[view] : view, lens);
}

/** For a picture with this width over height. */
export function lensFor(fovDeg: number, aspect: number, free: FreeArea = WHOLE_PICTURE): Lens {
  const tangent = Math.tan(MathUtils.degToRad(fovDeg / 2));
  return {
    up: tangent * Math.min(FILL.mostUp, free.up * FILL.ofFreeArea),
    across: tangent * aspect * free.across * FILL.ofFreeArea,
  };
}

/** Whether a shot that was framed with this lens still has all of a box in the free area. */
export function holds(shot: Shot, boxM: Box3, lens: Lens): boolean {
  const slack = EDGE_OF_FREE_AREA / FILL.ofFreeArea;
  return (
    leastDistanceM(boxM, shot.targetM, shot, { across: lens.across * slack, up: lens.up * slack }) <= shot.distanceM
  );
}

/** The shot, moved sideways or up just far enough to have a point ahead of it within the lens. */
export function pannedTo(shot: Shot, pointM: Vector3, lens: Lens): Shot {
  const { back, right, up } = axesOf(shot);
  const offsetM = pointM.clone().sub(shot.targetM);
  const depthM = shot.distanceM - offsetM.dot(back);
  const beyondM = (asideM: number, tangent: number): number =>
    asideM - MathUtils.clamp(asideM, -tangent * depthM, tangent * depthM);
  const targetM = shot.targetM
    .clone()
    .addScaledVector(right, beyondM(offsetM.dot(right), lens.across))
    .addScaledVector(up, beyondM(offsetM.dot(up), lens.up));
  return { ...shot, targetM };
}

/** Whether to move from one shot to another. Small changes are ignored, so that the camera mostly rests. */
export function isWorthMoving(held: Shot, wanted: Shot): boolean {
  const zoom = wanted.distanceM / held.distanceM;
  const shift = wanted.targetM.distanceTo(held.targetM) / held.distanceM;
  return zoom > 1.04 || zoom < 0.85 || shift > 0.04 || Math.abs(wanted.elevationRad - held.elevationRad) > 0.08;
}

/** Whether the swarm has left a shot altogether, as when another show is loaded. */
export function isOutOfSight(held: Shot, wanted: Shot): boolean {
  const zoom = wanted.distanceM / held.distanceM;
  return zoom > 4 || zoom < 1 / 4 || wanted.targetM.distanceTo(held.targetM) > held.distanceM;
}

/** The side of a grid square that suits a camera at this range: 1, 2 or 5 times a power of ten, and at least 1 m. */
export function gridStepFor(rangeM: number): number {
  const roughM = Math.max(1, rangeM / 14);
  const decade = 10 ** Math.floor(Math.log10(roughM));
  return decade * ([5, 2].find((step) => step * decade <= roughM) ?? 1);
}

/** Looks down on a swarm that is on the ground, and up at one in flight, which puts the sky behind it. */
function overviewAngles(boxM: Box3, lens: Lens): Angles {
  const { distanceM, targetM } = fromAngles(boxM, FIXED_ANGLES.front, lens);
  const lift = Math.max(0, targetM.y / distanceM);
  const aboveGroundRad = OVERVIEW_RAD.overGround - lift;
  return { azimuthRad: 0, elevationRad: Math.max(OVERVIEW_RAD.down - 2.2 * lift, aboveGroundRad, -OVERVIEW_RAD.up) };
}

function fromAudience(boxM: Box3, lens: Lens): Shot {
  const level = fromAngles(boxM, FIXED_ANGLES.front, lens);
  const riseM = level.targetM.y - EYE_HEIGHT_M;
  const tilted = fromAngles(boxM, { azimuthRad: 0, elevationRad: -Math.atan2(riseM, level.distanceM) }, lens);
  const distanceM = Math.max(level.distanceM, tilted.distanceM, Math.abs(riseM) / Math.sin(STEEPEST_GAZE_RAD));
  return { ...level, distanceM, elevationRad: -Math.asin(riseM / distanceM) };
}

function fromAngles(boxM: Box3, { azimuthRad, elevationRad }: Angles, lens: Lens): Shot {
  const targetM = boxM.getCenter(new Vector3());
  const distanceM = Math.max(NEAREST_M, leastDistanceM(boxM, targetM, { azimuthRad, elevationRad }, lens));
  return { targetM, distanceM, azimuthRad, elevationRad };
}

/** How far from its target a camera must be to have a box within the lens. */
function leastDistanceM({ min, max }: Box3, targetM: Vector3, angles: Angles, lens: Lens): number {
  const { back, right, up } = axesOf(angles);
  const corner = new Vector3();
  let distanceM = -Infinity;
  for (let signs = 0; signs < 8; signs++) {
    corner.set((signs & 1 ? max : min).x, (signs & 2 ? max : min).y, (signs & 4 ? max : min).z).sub(targetM);
    const clearanceM = Math.max(Math.abs(corner.dot(right)) / lens.across, Math.abs(corner.dot(up)) / lens.up, 1);
    distanceM = Math.max(distanceM, corner.dot(back) + clearanceM);
  }
  return distanceM;
}

function axesOf({ azimuthRad, elevationRad }: Angles): Record<"back" | "right" | "up", Vector3> {
  const back = new Vector3().setFromSpherical(new Spherical(1, Math.PI / 2 - elevationRad, azimuthRad));
  const right = new Vector3(Math.cos(azimuthRad), 0, -Math.sin(azimuthRad));
  return { back, right, up: back.clone().cross(right) };
}

/**
 * The near plane for a camera with this much free space around it. Depth precision grows with it: 0.2 m suits a
 * cockpit, but causes z-fighting on roofs 2 km away. It changes in powers of two, so that the projection seldom
 * changes.
 */
export function nearPlaneFor(roomM: number): number {
  const wantedM = MathUtils.clamp(roomM * SHARE_OF_ROOM, NEAR_M.least, NEAR_M.most);
  return NEAR_M.least * 2 ** Math.floor(Math.log2(wantedM / NEAR_M.least));
}
