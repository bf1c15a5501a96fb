import { type Figure, oscillate } from "./figure.ts";
import { palette } from "./lighting.ts";
import type { PointSet } from "./point-set.ts";

const BEAT_S = 4;
const HOLD_S = 4 * BEAT_S;
/** A smaller fleet draws one heart. */
const FLEET_FOR_THREE = 600;

/** A rounded heart that beats, between two small ones. */
export const hearts: Figure = {
  name: "hearts",
  holdS: HOLD_S,
  draw(pointSet, drones) {
    const contours = Math.sqrt(drones) * 0.3;
    if (drones >= FLEET_FOR_THREE) {
      drawHeart(pointSet, -0.95, -0.2, 0.3, contours * 0.5);
      drawHeart(pointSet, 0.95, -0.2, 0.3, contours * 0.5);
    }
    drawHeart(pointSet, 0, 0, 0.62, drones < 70 ? 0 : contours);
  },
  shift: ([north, east, up]) => [north * 0.02, east * 0.016, up * 0.016],
  swing: (timeS) => oscillate(timeS, BEAT_S),
  turnRad: (timeS) => 0.25 * oscillate(timeS, HOLD_S),
  light: { palette: palette(0xff1030, 0xff1f6b, 0xff7ab8, 0xff1f4d), flowHz: 1 / BEAT_S, pulseHz: 2 / BEAT_S },
  returnLight: { palette: palette(0xff1f8f, 0xa62bff, 0xff3d5a, 0xffb02e), flowHz: 1 / BEAT_S, pulseHz: 2 / BEAT_S },
};

/** Draws the outline, then ever smaller ones in front of it and behind, like the contours of a cushion. */
function drawHeart(pointSet: PointSet, east: number, up: number, size: number, contours: number): void {
  const steps = Math.round(contours);
  for (let step = 0; step < Math.max(1, steps); step++) {
    const inward = step / Math.max(1, steps);
    const radius = size * Math.cos((inward * Math.PI) / 2);
    const depth = 0.62 * size * Math.sin((inward * Math.PI) / 2);
    for (const north of [-depth, depth]) {
      for (const side of [-1, 1]) {
        pointSet.trace((along) => {
          const [across, height] = halfOutline(along);
          const tone = 0.6 * (1 - radius / size);
          return { at: [north, east + side * across * radius, up + height * radius], tone, phase: radius / size / 2 };
        });
      }
    }
  }
}

/** From the notch over one lobe to the tip: an arc of a circle, then a gently hollowed flank. */
function halfOutline(along: number): [across: number, height: number] {
  if (along < 0.5) {
    const angleRad = 2.64 - 6.84 * along;
    return [0.465 + 0.53 * Math.cos(angleRad), 0.3 + 0.53 * Math.sin(angleRad)];
  }
  const down = 2 * along - 1;
  return [0.842 * (1 - down) - 0.1 * down * (1 - down), -0.073 - 0.82 * down + 0.08 * down * (1 - down)];
}
