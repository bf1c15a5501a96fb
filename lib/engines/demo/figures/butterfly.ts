import { type Figure, oscillate } from "./figure.ts";
import { palette } from "./lighting.ts";
import type { Dot, PointSet } from "./point-set.ts";

const FLAP_S = 11;
/** How far the butterfly leans back: north for each unit up. */
const LEAN = 0.6;
const SQUASH = 0.84;
const ROOT_EAST = 0.05;

/** A wing's reach from its root, at even steps from straight up round to straight down. */
const REACH = [
  0.08, 0.14, 0.4, 0.74, 0.98, 1.04, 0.93, 0.82, 0.72, 0.42, 0.6, 0.7, 0.72, 0.74, 0.8, 0.58, 0.34, 0.16, 0.08,
];

/** The last figure, so its hold plays forwards and then backwards. */
export const butterfly: Figure = {
  name: "butterfly",
  holdS: FLAP_S,
  draw(pointSet, drones) {
    const layers = Math.min(3, Math.ceil(drones / 750));
    for (let layer = 0; layer < layers; layer++) {
      const depth = layer * pointSet.pitch * 1.2;
      if (drones >= 100) drawBody(pointSet, depth);
      for (const side of [-1, 1]) pointSet.trace((along) => onWing(depth, side, along, reachAt(along)));
    }
    if (drones < 100) return;
    for (let layer = 0; layer < layers; layer++) fillWings(pointSet, layer * pointSet.pitch * 1.2, layer / layers);
  },
  shift: ([, east]) => [-0.17 * east * east, -0.03 * east * Math.abs(east), 0],
  swing: (timeS) => oscillate(timeS, FLAP_S),
  turnRad: () => 0,
  light: {
    palette: palette(0x7dfff0, 0x00c8ff, 0x1f5bff, 0x7a2bff, 0xff2d95, 0xffb02e, 0xfff0c8),
    flowHz: 0,
    pulseHz: 0.35,
  },
};

function drawBody(pointSet: PointSet, depth: number): void {
  const dot = (east: number, up: number): Dot => ({ at: [depth + LEAN * up, east, up], tone: 0.82, phase: 0 });
  pointSet.trace((along) => dot(0, 0.18 - 0.5 * along));
  for (const side of [-1, 1]) {
    pointSet.trace((along) => dot(side * (0.06 * along + 0.14 * along ** 3), 0.18 + 0.38 * Math.sin(along * 1.7)));
  }
}

/** Fills the wings with arcs about their roots. */
function fillWings(pointSet: PointSet, depth: number, stagger: number): void {
  const gap = (1.01 * pointSet.pitch) / Math.hypot(SQUASH, SQUASH * LEAN);
  for (let radius = (1 + stagger) * gap; radius < 1.1; radius += gap) {
    const steps = Math.floor((Math.PI * radius) / gap);
    for (let step = 0; step < steps; step++) {
      const along = (step + 0.5) / steps;
      if (radius < reachAt(along)) for (const side of [-1, 1]) pointSet.add(onWing(depth, side, along, radius));
    }
  }
}

function onWing(depth: number, side: number, along: number, radius: number): Dot {
  const up = SQUASH * radius * Math.cos(Math.PI * along);
  const east = side * (ROOT_EAST + radius * Math.sin(Math.PI * along));
  return { at: [depth + LEAN * up, east, up], tone: 0.72 * (radius / reachAt(along)) ** 1.6, phase: radius };
}

/** A Catmull-Rom curve through REACH. */
function reachAt(along: number): number {
  const last = REACH.length - 1;
  const step = Math.min(Math.floor(along * last), last - 1);
  const t = along * last - step;
  const a = REACH[Math.max(step - 1, 0)];
  const b = REACH[step];
  const c = REACH[step + 1];
  const d = REACH[Math.min(step + 2, last)];
  return b + (t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))) / 2;
}
