import { cruise, type Figure } from "./figure.ts";
import { hashNoise } from "./hash-noise.ts";
import { palette } from "./lighting.ts";

const HOLD_S = 25;
const ARMS = 3;
const WINDING_RAD = 4.4;
const TURN_RAD = 1.3;
/** One star in this many belongs to the bulge. */
const BULGE_EVERY = 7;

/** A spiral galaxy that turns, and tips its face towards the audience as it does. */
export const galaxy: Figure = {
  name: "galaxy",
  holdS: HOLD_S,
  draw(pointSet) {
    const stars = Math.ceil(6.5 / pointSet.pitch ** 2);
    for (let star = 0; star < stars; star++) {
      const bell = (draw: number): number => hashNoise(star * 7 + draw) + hashNoise(star * 7 + draw + 1) - 1;
      const inBulge = star % BULGE_EVERY === 0;
      const along = inBulge ? 0 : 0.08 + 0.92 * hashNoise(star * 7 + 6) ** 0.8;
      const angleRad = (2 * Math.PI * star) / ARMS - WINDING_RAD * along ** 0.8;
      const width = inBulge ? 0.22 : 0.11 - 0.07 * along ** 2;
      const north = along * Math.cos(angleRad) + width * bell(0);
      const east = along * Math.sin(angleRad) + width * bell(2);
      const radius = Math.hypot(north, east);
      pointSet.add({ at: [north, east, width * 0.65 * bell(4)], tone: radius * 0.8, phase: radius });
    }
  },
  // The side that rises is the one that ends its turn in the north.
  shift: ([north, east]) => [0, 0, 0.145 * (1 + north * Math.cos(TURN_RAD) - east * Math.sin(TURN_RAD))],
  swing: (timeS) => cruise(timeS, HOLD_S),
  turnRad: (timeS) => TURN_RAD * cruise(timeS, HOLD_S),
  light: { palette: palette(0xfff6dc, 0xffb347, 0xff3d9a, 0x8a3dff, 0x2a6bff, 0x2ee6ff), flowHz: 0, pulseHz: 0.3 },
  returnLight: { palette: palette(0xffffff, 0x5cffd6, 0x00c8ff, 0x2a4dff, 0x00e08a), flowHz: 0.08, pulseHz: 0.3 },
};
