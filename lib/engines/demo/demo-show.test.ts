import { describe, expect, test } from "vitest";
import { DEFAULTS } from "#contract/limits/service-defaults.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { srgbFromLevel } from "#core/drones/led-levels.ts";
import { createDemoShow } from "./demo-show.ts";

const STEP_S = 0.4;

function frameAt(show, timeS) {
  const frame = { positionsM: new Float32Array(show.ids.length * 3), colors: new Uint8Array(show.ids.length * 4) };
  show.sample(timeS, frame.positionsM, frame.colors);
  return frame;
}

/** The least gap on the straight way from one frame to the next, exact when it is under 3 m. `order` is kept by east. */
function closestGapM(a, b, order) {
  const west = (drone) => Math.min(a[drone * 3 + 1], b[drone * 3 + 1]);
  order.sort((p, q) => west(p) - west(q));
  let closest = Infinity;
  for (let p = 0; p < order.length; p++) {
    const i = order[p] * 3;
    const eastM = Math.max(a[i + 1], b[i + 1]) + 3;
    for (let q = p + 1; q < order.length && west(order[q]) < eastM; q++) {
      const j = order[q] * 3;
      let gap2 = 0;
      let closing = 0;
      let change2 = 0;
      for (let axis = 0; axis < 3; axis++) {
        const gap = a[i + axis] - a[j + axis];
        const change = b[i + axis] - b[j + axis] - gap;
        gap2 += gap * gap;
        closing -= gap * change;
        change2 += change * change;
      }
      const at = closing > 0 ? Math.min(closing / change2, 1) : 0;
      closest = Math.min(closest, gap2 - 2 * at * closing + at * at * change2);
    }
  }
  return Math.sqrt(closest);
}

/** Flies the whole show, and on across the seam of its loop. */
function extremesOf(show) {
  const worst = { gapM: Infinity, level: 0, vertical: 0, acceleration: 0, topM: 0, bottomM: 0, dimmest: 255 };
  const order = [...show.ids];
  let [before, now] = [0, STEP_S].map((timeS) => frameAt(show, timeS).positionsM);
  for (let timeS = 2 * STEP_S; timeS < show.durationS + 1; timeS += STEP_S) {
    const { positionsM: next, colors } = frameAt(show, timeS % show.durationS);
    worst.gapM = Math.min(worst.gapM, closestGapM(now, next, order));
    for (let i = 0, c = 0; i < next.length; i += 3, c += 4) {
      let bend2 = 0;
      for (let k = i; k < i + 3; k++) bend2 += (next[k] - 2 * now[k] + before[k]) ** 2;
      worst.level = Math.max(
        worst.level,
        Math.sqrt((next[i] - now[i]) ** 2 + (next[i + 1] - now[i + 1]) ** 2) / STEP_S,
      );
      worst.vertical = Math.max(worst.vertical, Math.abs(next[i + 2] - now[i + 2]) / STEP_S);
      worst.acceleration = Math.max(worst.acceleration, Math.sqrt(bend2) / STEP_S ** 2);
      worst.topM = Math.max(worst.topM, next[i + 2]);
      worst.bottomM = Math.min(worst.bottomM, next[i + 2]);
      worst.dimmest = Math.min(
        worst.dimmest,
        (Math.max(colors[c], colors[c + 1], colors[c + 2]) * colors[c + 3]) / 255,
      );
    }
    [before, now] = [now, next];
  }
  return worst;
}

describe.each([1, 2, 7, 50, 100, 299, DEFAULTS.demoDrones])("a show of %i drones", (drones) => {
  const show = createDemoShow(drones);

  test("keeps to the outdoor limits, and every drone stays coordinates", () => {
    const worst = extremesOf(show);
    expect(worst.gapM).toBeGreaterThanOrEqual(3);
    expect(worst.level).toBeLessThanOrEqual(10);
    expect(worst.vertical).toBeLessThanOrEqual(2);
    expect(worst.acceleration).toBeLessThanOrEqual(4);
    expect(worst.topM).toBeLessThanOrEqual(150);
    expect(worst.topM).toBeGreaterThan(5);
    expect(worst.bottomM).toBe(0);
    expect(srgbFromLevel(worst.dimmest)).toBeGreaterThan(50);
  }, 120_000);

  test("starts on the ground and ends with every drone in its own place and colour", () => {
    const first = frameAt(show, 0);
    const last = frameAt(show, show.durationS);
    expect(first.positionsM.every((valueM, i) => i % 3 !== 2 || valueM === 0)).toBe(true);
    expect(last.positionsM).toEqual(first.positionsM);
    expect(last.colors.every((value, i) => Math.abs(value - first.colors[i]) <= 2)).toBe(true);
  });
});

test("the same fleet always gets the same show, in whatever order it is sampled", () => {
  const used = createDemoShow(300);
  frameAt(used, 200);
  for (const timeS of [90, 22, 3]) expect(frameAt(used, timeS)).toEqual(frameAt(createDemoShow(300), timeS));
});

test("lettering stands upright and reads from west to east", () => {
  const show = createDemoShow(60);
  const { positionsM } = frameAt(show, show.cues.find(({ name }) => name === "lettering").startS);
  const dots = [...show.ids].map((id) => [...positionsM.subarray(id * 3, id * 3 + 3)]);
  expect(new Set(dots.map(([northM]) => northM)).size).toBe(1);
  // "HI": three stems, with the bar between the two in the west.
  const eastsM = dots.map(([, eastM]) => eastM);
  const isStem = (eastM) => eastsM.filter((other) => other === eastM).length > 1;
  const stemsM = [...new Set(eastsM.filter(isStem))].sort((a, b) => a - b);
  const barM = eastsM.filter((eastM) => !isStem(eastM));
  expect(stemsM).toHaveLength(3);
  expect(barM.length).toBeGreaterThan(3);
  expect(barM.every((eastM) => eastM > stemsM[0] && eastM < stemsM[1])).toBe(true);
});

test("the largest fleet has every id, and a finite place of its own for each drone", () => {
  const show = createDemoShow(MAX_DRONES);
  expect(show.ids.length).toBe(MAX_DRONES);
  expect(show.ids.every((id, i) => id === i)).toBe(true);
  for (const timeS of show.cues.flatMap(({ startS, endS }) => [Math.max(0, startS - 6), endS])) {
    const { positionsM } = frameAt(show, timeS);
    expect(positionsM.every(Number.isFinite)).toBe(true);
    const cm = (i) => Math.round(positionsM[i] * 100) + 2 ** 17;
    const places = new Set(
      Array.from(show.ids, (id) => (cm(id * 3) * 2 ** 18 + cm(id * 3 + 1)) * 2 ** 17 + cm(id * 3 + 2)),
    );
    expect(places.size).toBe(MAX_DRONES);
  }
}, 120_000);
