import type { FixtureAim } from "#contract/api/rig-schemas.ts";
import type { RigPlacement, Transform } from "#model/lighting/transform.ts";

const RAD = Math.PI / 180;
/** A beam that leans less than this, as a tangent, is vertical. */
const LEAST_LEAN = 1e-4;

/** The three axes of a fixture that shines this way on the stage, with its x axis level. */
export function axesFromAim({ bearingDeg, pitchDeg }: FixtureAim, placement: RigPlacement): Transform {
  const [turn, tilt] = [(bearingDeg - placement.bearingDeg) * RAD, (pitchDeg + 90) * RAD];
  const [east, north] = [Math.sin(turn), Math.cos(turn)];
  const [sin, cos] = [Math.sin(tilt), Math.cos(tilt)];
  return [north, -east, 0, east * cos, north * cos, sin, -east * sin, -north * sin, cos];
}

/** A fixture that hangs or stands upright takes its bearing from its x axis. */
export function aimFromAxes([ux, uy, , , , , wx, wy, wz]: Transform, placement: RigPlacement): FixtureAim {
  const lean = Math.hypot(wx, wy);
  const turn = lean > Math.abs(wz) * LEAST_LEAN ? Math.atan2(-wx, -wy) : Math.atan2(-uy, ux);
  const bearingDeg = Math.round((turn / RAD + placement.bearingDeg + 720) * 100) % 36_000;
  return { bearingDeg: bearingDeg / 100, pitchDeg: Math.round((Math.atan2(-wz, lean) / RAD) * 100) / 100 + 0 };
}
