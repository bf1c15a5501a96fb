import fc from "fast-check";
import { Box3, PerspectiveCamera, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { frameOf } from "#kit/frames.ts";
import { pickDrone } from "#scene/swarm/picking.ts";
import { InterpolatedSwarm } from "./interpolated-swarm.ts";
import { MARK, type ShownSwarm } from "./shown-swarm.ts";

const shown = (swarm: ShownSwarm, id: number, nowMs: number) =>
  swarm.positionAt(swarm.slotOf(id), nowMs, new Vector3());
const markOf = (swarm: ShownSwarm, id: number) => swarm.marks[swarm.slotOf(id)];
/** Drone 1, flying east at 10 m/s. */
const flying = (timeMs: number) => ({ id: 1, atCm: [0, timeMs, 0], placedAtMs: timeMs });

/** The drawn speed in m/s over each 10 ms of the last second of five, with every other sample `lateMs` late. */
function speeds({ intervalMs = 100, lateMs = 0, startMs = 0, frameMs = 100 }) {
  const swarm = new InterpolatedSwarm();
  const eastM = [];
  for (let timeMs = 0, next = 0; timeMs <= 5000; timeMs += 10) {
    if (timeMs >= next * frameMs + (next % 2) * lateMs) {
      const sampledMs = Math.floor((next++ * frameMs) / intervalMs) * intervalMs;
      swarm.apply(frameOf([flying(sampledMs)]), startMs + timeMs, 0.8);
    }
    eastM.push(shown(swarm, 1, startMs + timeMs).x);
  }
  return eastM.map((east, index) => (east - eastM[index - 1]) * 100).slice(-100);
}

describe("motion", () => {
  test("north is away from a camera that faces north, east is to its right and up is up", () => {
    const swarm = new InterpolatedSwarm();
    swarm.apply(frameOf([{ id: 1, atCm: [100, 200, 300] }]), 0, 0.8);
    expect(shown(swarm, 1, 0)).toEqual({ x: 2, y: 3, z: -1 });
  });

  test.each([
    ["10 Hz data", {}, 0.1],
    ["10 Hz data that comes up to 30 ms late", { lateMs: 30 }, 2],
    ["a 2 Hz drone in 50 Hz frames", { intervalMs: 500, frameMs: 20 }, 0.1],
    ["a page that has been open for a month", { startMs: 30 * 86_400_000 }, 0.1],
    ["a tween that spans a change of epoch", { startMs: 55_550 }, 0.1],
  ])("speed is even with %s", (_, circumstances, tolerance) => {
    for (const speed of speeds(circumstances)) expect(Math.abs(speed - 10)).toBeLessThan(tolerance);
  });

  test.each([
    [2, 0],
    [2, 30],
    [1, 0],
    [1, 30],
  ])("an aircraft at %i Hz with jitter keeps within 15%% of its speed, beside %i Hz drones", (rateHz, besideHz) => {
    const intervalMs = 1000 / rateHz;
    fc.assert(
      // The radio holds each report back by up to a fifth of the interval, and its time is that of its arrival.
      fc.property(fc.array(fc.nat(intervalMs / 5), { minLength: 16, maxLength: 16 }), (delaysMs) => {
        const swarm = new InterpolatedSwarm();
        let aircraft = flying(0);
        let worstErrorMps = 0;
        for (let timeMs = 0, next = 0; timeMs < 15 * intervalMs; timeMs += 10) {
          const hasReported = timeMs >= next * intervalMs + delaysMs[next];
          if (hasReported) aircraft = { ...flying(next++ * intervalMs), placedAtMs: timeMs };
          if (next === 0) continue;
          const beside = besideHz ? [{ ...flying(timeMs), id: 2 }] : [];
          if (hasReported || (besideHz && timeMs % 30 === 0)) swarm.apply(frameOf([aircraft, ...beside]), timeMs, 0.8);
          if (next < 6) continue;
          const speedMps = (shown(swarm, 1, timeMs + 10).x - shown(swarm, 1, timeMs).x) * 100;
          worstErrorMps = Math.max(worstErrorMps, Math.abs(speedMps - 10));
        }
        expect(worstErrorMps).toBeLessThan(1.5);
      }),
      { numRuns: 25 },
    );
  });

  test("one lost report at 1 Hz is no jump", () => {
    const swarm = new InterpolatedSwarm();
    for (const timeMs of [0, 1000, 2000, 4100]) swarm.apply(frameOf([flying(timeMs)]), timeMs, 0.8);
    expect(shown(swarm, 1, 4100).x).toBeCloseTo(20);
  });

  test("smoothing 0 and a cut both jump, and smoothing 1 tweens and arrives", () => {
    const eastAfter = (smoothing: number, cut: boolean, nowMs: number) => {
      const swarm = new InterpolatedSwarm();
      swarm.apply(frameOf([flying(0)]), 0, smoothing);
      swarm.apply({ ...frameOf([flying(100)]), cut }, 100, smoothing);
      return shown(swarm, 1, nowMs).x;
    };
    expect([eastAfter(0, false, 100), eastAfter(1, true, 100), eastAfter(1, false, 301)]).toEqual([1, 1, 1]);
    expect(eastAfter(1, false, 200)).toBeCloseTo(0.5);
  });

  test("a still swarm changes nothing, so it is not drawn again", () => {
    const swarm = new InterpolatedSwarm();
    swarm.apply(frameOf([{ id: 1, atCm: [33, 7, 1234], placedAtMs: 0 }]), 0, 0.8);
    Object.assign(swarm.changed, { tweens: false, colors: false, marks: false });
    swarm.apply(frameOf([{ id: 1, atCm: [33, 7, 1234], placedAtMs: 100 }]), 100, 0.8);
    swarm.review(100, 5000, true);
    expect(swarm.changed).toEqual({ tweens: false, colors: false, marks: false });
    expect(swarm.restsAtMs).toBe(0);
  });
});

describe("ages", () => {
  test("a drone that is heard but not placed is marked after 2 s, and a silent one is hidden at the time-out", () => {
    const swarm = new InterpolatedSwarm();
    swarm.apply(frameOf([{ id: 1, placedAtMs: 0, heardAtMs: 1900 }]), 0, 0.8);
    const marks = [2000, 2001, 6901].map((nowMs) => {
      swarm.review(nowMs, 5000, true);
      return markOf(swarm, 1);
    });
    expect(marks).toEqual([MARK.none, MARK.stale, MARK.hidden]);
  });

  test("a lost drone stays whatever the time-out unless markers are off, and a cleared one goes at once", () => {
    const swarm = new InterpolatedSwarm();
    swarm.apply(frameOf([{ id: 1, atCm: [0, 500, 0] }, { id: 2 }]), 0, 0.8);
    swarm.apply(frameOf([]), 5000, 0.8);
    swarm.setLost(Uint16Array.of(1), Float32Array.of(0, 500, 0), Float64Array.of(0));
    swarm.review(999_000, 1000, true);
    expect([markOf(swarm, 1), swarm.slotOf(2)]).toEqual([MARK.lost, -1]);
    const box = new Box3();
    swarm.measure(box);
    expect([box.min.x, box.max.x]).toEqual([5, 5]);
    swarm.review(999_000, 1000, false);
    expect(markOf(swarm, 1)).toBe(MARK.hidden);
  });

  test("a silent drone stays drawn, as stale, for as long as the station asks, even after it is lost", () => {
    const swarm = new InterpolatedSwarm();
    swarm.apply(frameOf([{ id: 1 }]), 0, 0.8);
    swarm.apply(frameOf([]), 5000, 0.8);
    swarm.setLost(Uint16Array.of(1), Float32Array.of(0, 0, 0), Float64Array.of(0));
    const markAt = (nowMs: number, showLost: boolean) => {
      swarm.review(nowMs, 40_000, showLost);
      return markOf(swarm, 1);
    };
    expect([markAt(39_000, false), markAt(39_000, true)]).toEqual([MARK.stale, MARK.stale]);
    expect([markAt(41_000, false), markAt(41_000, true)]).toEqual([MARK.hidden, MARK.lost]);
  });

  test("a drone lost before the page opened is marked, and does not pull the camera from the show", () => {
    const swarm = new InterpolatedSwarm();
    swarm.setLost(Uint16Array.of(7, 8), Float32Array.of(0, 90_000, 0, NaN, NaN, NaN), Float64Array.of(-9000, -9000));
    swarm.apply(frameOf([{ id: 1, atCm: [0, 500, 0] }]), 0, 0.8);
    swarm.review(0, 5000, true);
    const box = new Box3();
    swarm.measure(box);
    expect([markOf(swarm, 7), shown(swarm, 7, 0).x, swarm.slotOf(8), box.max.x]).toEqual([MARK.lost, 900, -1, 5]);
  });

  test("forgetting a drone leaves the others their place and colour", () => {
    const swarm = new InterpolatedSwarm();
    const staying = { id: 65_535, atCm: [0, 500, 0], color: [1, 2, 3, 4], placedAtMs: 61_000 };
    swarm.apply(frameOf([{ id: 0 }, staying]), 0, 0.8);
    swarm.apply(frameOf([staying]), 0, 0.8);
    swarm.review(61_000, 5000, true);
    expect([swarm.count, swarm.slotOf(0), shown(swarm, 65_535, 0).x]).toEqual([1, -1, 5]);
    expect([...swarm.colors.subarray(0, 4)]).toEqual(staying.color);
  });
});

describe("picking", () => {
  const camera = new PerspectiveCamera(90, 1);
  const aim = { camera, width: 1000, height: 1000, x: 500, y: 500, reachPx: 10, radiusM: 0.01, showUnlit: false };

  test("a tweening drone is found where it is drawn, not where it is bound", () => {
    const swarm = new InterpolatedSwarm();
    swarm.apply(frameOf([{ id: 9, atCm: [1000, 0, 0] }]), 0, 1);
    swarm.apply(frameOf([{ id: 9, atCm: [1000, 800, 0], placedAtMs: 100 }]), 100, 1);
    expect([500, 700, 900].map((x) => pickDrone(swarm, 200, { ...aim, x }))).toEqual([undefined, 9, undefined]);
  });

  test("drones behind the camera, and unlit ones that are not shown, cannot be clicked", () => {
    const swarm = new InterpolatedSwarm();
    swarm.apply(
      frameOf([
        { id: 1, atCm: [-1000, 0, 0] },
        { id: 2, atCm: [1000, 0, 0], color: [9, 9, 9, 0] },
      ]),
      0,
      1,
    );
    expect(pickDrone(swarm, 0, aim)).toBeUndefined();
    expect(pickDrone(swarm, 0, { ...aim, showUnlit: true })).toBe(2);
  });
});

test("a picture without marks has no lost drone, and none whose position is more than a sample past stale", () => {
  const swarm = new InterpolatedSwarm();
  for (const timeMs of [0, 1000]) swarm.apply(frameOf([flying(timeMs)]), timeMs, 0);
  swarm.setLost(Uint16Array.of(2), Float32Array.of(0, 0, 0), Float64Array.of(0));
  const shownAt = (nowMs: number) => {
    swarm.review(nowMs, Infinity, true, true);
    return swarm.shownCount;
  };
  expect([1000, 3900, 4100].map(shownAt)).toEqual([1, 1, 0]);
  swarm.apply(frameOf([flying(5000)]), 5000, 0);
  expect(shownAt(5000)).toBe(1);
});
