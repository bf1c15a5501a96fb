import { cruise, type Figure } from "./figure.ts";
import { palette } from "./lighting.ts";
import type { Vector } from "./point-set.ts";

const HOLD_S = 18;
const TILT_RAD = 0.36;
const GLOBE_RADIUS = 0.5;
const INNER_RING_RADIUS = 0.74;

/** A banded globe inside a tilted ring, turning. */
export const planet: Figure = {
  name: "planet",
  holdS: HOLD_S,
  draw(pointSet, drones) {
    const rings = Math.round(Math.sqrt(drones) / 8.5);
    for (let ring = 0; ring < rings; ring++) {
      const outward = (ring + 0.5) / rings;
      const radius = INNER_RING_RADIUS + (1 - INNER_RING_RADIUS) * outward;
      pointSet.trace((along) => ({ at: onCircle(radius, 0, along), tone: 0.62 + 0.24 * outward, phase: along }));
    }
    const parallels = Math.ceil(Math.sqrt(drones) * 0.62);
    for (let parallel = 0; parallel < parallels; parallel++) {
      const southward = (parallel + 0.5) / parallels;
      const radius = GLOBE_RADIUS * Math.sin(Math.PI * southward);
      const height = GLOBE_RADIUS * Math.cos(Math.PI * southward);
      pointSet.trace((along) => ({ at: onCircle(radius, height, along), tone: 0.45 * southward, phase: southward }));
    }
  },
  shift: () => [0, 0, 0],
  swing: () => 0,
  turnRad: (timeS) => 1.3 * (cruise(timeS, HOLD_S) - 0.3),
  light: {
    palette: palette(0x7dfff0, 0x00b7ff, 0x2450ff, 0x9a3dff, 0xff3da6, 0xffe08a, 0xffa31f, 0xff5a1f),
    flowHz: 0,
    pulseHz: 0.3,
  },
  returnLight: {
    palette: palette(0xff3030, 0xffb000, 0x4dff4d, 0x00e5ff, 0x3050ff, 0xe030ff),
    flowHz: 0.1,
    pulseHz: 0.3,
  },
};

/** A point on a circle about the planet's axis, which leans towards the audience. */
function onCircle(radius: number, height: number, turns: number): Vector {
  const north = radius * Math.cos(2 * Math.PI * turns);
  return [
    north * Math.cos(TILT_RAD) - height * Math.sin(TILT_RAD),
    radius * Math.sin(2 * Math.PI * turns),
    north * Math.sin(TILT_RAD) + height * Math.cos(TILT_RAD),
  ];
}
