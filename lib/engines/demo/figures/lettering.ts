import { type Figure, oscillate } from "./figure.ts";
import { palette } from "./lighting.ts";
import type { Dot, PointSet } from "./point-set.ts";
import { type Stroke, strokesOf } from "./stroke-font.ts";

const HOLD_S = 14;
const LETTER_HEIGHT = 0.4;
const LINE_SPACING = 1.37;

/** What a fleet of up to so many drones can write legibly, and in how many lines side by side and layers deep. */
const STYLES = [
  { upTo: 19, text: ["S"], weight: 1, layers: 1 },
  { upTo: 79, text: ["HI"], weight: 1, layers: 1 },
  { upTo: 159, text: ["SWARM"], weight: 1, layers: 1 },
  { upTo: 299, text: ["SWARM", "STAGE"], weight: 1, layers: 1 },
  { upTo: 620, text: ["SWARM", "STAGE"], weight: 2, layers: 1 },
  { upTo: 950, text: ["SWARM", "STAGE"], weight: 3, layers: 1 },
  { upTo: 1200, text: ["SWARM", "STAGE"], weight: 2, layers: 2 },
  { upTo: 2000, text: ["SWARM", "STAGE"], weight: 3, layers: 2 },
];

/** Upright, and running west to east for an audience in the south. */
export const lettering: Figure = {
  name: "lettering",
  holdS: HOLD_S,
  draw(pointSet, drones) {
    const { text, weight, layers } = STYLES.find(({ upTo }) => drones <= upTo) ?? {
      ...STYLES[STYLES.length - 1],
      weight: Math.round(Math.sqrt(drones / 210)),
    };
    const strokes = text.flatMap((line, row) => strokesOf(line, -row * LINE_SPACING));
    for (let layer = 0; layer < layers; layer++) drawStrokes(pointSet, strokes, weight, layer * pointSet.pitch);
  },
  shift: ([, east]) => [0.06 * Math.sin(3 * east), 0, 0],
  swing: (timeS) => oscillate(timeS, HOLD_S),
  turnRad: () => 0,
  light: { palette: palette(0x00e5ff, 0x3d7bff, 0xb04dff, 0xff3d9a, 0xffb02e, 0x5cffb0), flowHz: 0.1, pulseHz: 0.3 },
  returnLight: { palette: palette(0xffa01f, 0xffd75e, 0xfff6dc, 0xffc13d), flowHz: 0.2, pulseHz: 0.3 },
};

function drawStrokes(pointSet: PointSet, strokes: Stroke[], weight: number, north: number): void {
  const dot = (x: number, y: number): Dot => ({
    at: [north, x * LETTER_HEIGHT, y * LETTER_HEIGHT],
    tone: 0.11 * x - 0.07 * y,
    phase: 0.5 + 0.15 * x - 0.05 * y,
  });
  const lineGap = (1.02 * pointSet.pitch) / LETTER_HEIGHT;
  const offsets = Array.from({ length: weight }, (_, line) => (line - (weight - 1) / 2) * lineGap);
  for (const stroke of strokes) {
    for (const offset of offsets) pointSet.trace((along) => dot(...beside(stroke, along, offset)));
  }
  // Round ends, which also close the notch outside each corner.
  for (const [x, y] of strokes.flatMap((stroke) => [stroke(0), stroke(1)])) {
    for (const radius of offsets.filter((offset) => offset > 0)) {
      pointSet.trace((along) =>
        dot(x + radius * Math.cos(2 * Math.PI * along), y + radius * Math.sin(2 * Math.PI * along)),
      );
    }
  }
}

function beside(stroke: Stroke, along: number, offset: number): [x: number, y: number] {
  const [x, y] = stroke(along);
  const [aheadX, aheadY] = stroke(along + 1e-6);
  const scale = offset / Math.hypot(aheadX - x, aheadY - y);
  return [x - (aheadY - y) * scale, y + (aheadX - x) * scale];
}
