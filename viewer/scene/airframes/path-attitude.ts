import { MathUtils } from "three";
import { GRAVITY_MPS2 } from "#core/geo/units.ts";
import type { Point } from "#session/swarm/scene-frame.ts";

/** Right wing down, nose up, and clockwise from north. */
export interface AttitudeDeg {
  roll: number;
  pitch: number;
  yaw: number;
}

/** Between these ground speeds the heading blends to the course. Below them the course is noise. */
const STEERS_FROM_MPS = { barely: 0.3, fully: 1 };
/** Between these the pitch blends to the path's slope, so that a vertical climb stays level. */
const PITCHES_FROM_MPS = { barely: 1, fully: 6 };
export const FASTEST_TURN_DEG_PER_S = 150;
const STEEPEST_DEG = { roll: 70, pitch: 30 };
const { clamp, radToDeg, smoothstep } = MathUtils;

/** The shorter way round from one angle to another. */
export function turnDeg(fromDeg: number, toDeg: number): number {
  return toDeg - fromDeg - 360 * Math.round((toDeg - fromDeg) / 360);
}

/** Turns `aim` along a motion in the scene. It banks as in a coordinated turn: by atan(sideways acceleration / g). */
export function aimAlongPath(
  aim: AttitudeDeg,
  { velocityMps: velocity, accelerationMps2: acceleration }: { velocityMps: Point; accelerationMps2: Point },
  mostTurnDeg: number,
): void {
  const groundMps = Math.sqrt(velocity.x ** 2 + velocity.z ** 2);
  const steering = smoothstep(groundMps, STEERS_FROM_MPS.barely, STEERS_FROM_MPS.fully);
  const pitching = smoothstep(groundMps, PITCHES_FROM_MPS.barely, PITCHES_FROM_MPS.fully);
  const offCourseDeg = turnDeg(aim.yaw, radToDeg(Math.atan2(velocity.x, -velocity.z)));
  const rightwardMps2 = (velocity.x * acceleration.z - velocity.z * acceleration.x) / (groundMps || 1);
  aim.yaw += steering * clamp(offCourseDeg, -mostTurnDeg, mostTurnDeg);
  aim.roll = steering * clamp(radToDeg(Math.atan(rightwardMps2 / GRAVITY_MPS2)), -STEEPEST_DEG.roll, STEEPEST_DEG.roll);
  aim.pitch = pitching * clamp(radToDeg(Math.atan2(velocity.y, groundMps)), -STEEPEST_DEG.pitch, STEEPEST_DEG.pitch);
}
