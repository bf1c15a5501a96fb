import { expect, test } from "vitest";
import { SwarmAttitudes } from "./swarm-attitudes.ts";

const ids = Uint16Array.of(3, 40_000);
const near = (...anglesDeg: number[]) => anglesDeg.map((angleDeg) => expect.closeTo(angleDeg, -0.6));

/** Both drones fly the path, in metres north and east, and only the first reports. Gives what is drawn, the last first. */
function flown(path: (timeS: number) => number[], forS: number, reported = (_timeS: number) => [0, 0, 0]): number[] {
  const attitudes = new SwarmAttitudes();
  for (let step = 0; step <= forS * 20; step++) {
    const placeCm = [...path(step / 20).map((lengthM) => lengthM * 100), 1000];
    const positionsCm = Float32Array.of(...placeCm, ...placeCm);
    const attitudesDeg = Float32Array.of(...reported(step / 20), 0, 0, 0);
    attitudes.follow({ ids, positionsCm, attitudesDeg, colors: new Uint8Array(8) }, step / 20);
  }
  attitudes.draw({ ids: ids.toReversed(), count: 2 }, 1);
  return [...attitudes.attribute.array.subarray(0, 6)];
}

test("a drone takes its reported attitude, and one without heads along its path", () => {
  expect(
    flown(
      (timeS) => [0, 5 * timeS],
      1,
      () => [10, -5, 200],
    ),
  ).toEqual(near(0, 0, 90, 10, -5, 200));
});

test("a drone that has reported an attitude may report level and north", () => {
  expect(
    flown(
      (timeS) => [0, -5 * timeS],
      2,
      (timeS) => [0, 0, timeS < 1 ? 30 : 0],
    ),
  ).toEqual(near(0, 0, -90, 0, 0, 0));
});

test("a right turn banks right, by atan(v²/gr)", () => {
  const [roll] = flown((timeS) => [40 * Math.sin(timeS / 4), -40 * Math.cos(timeS / 4)], 6);
  expect(roll).toBeCloseTo((Math.atan(10 ** 2 / (9.81 * 40)) * 180) / Math.PI, 0);
});

test("the heading outlasts a stop, and a jump is no course", () => {
  const path = (timeS: number) => [timeS > 4 ? -500 : 0, 5 * Math.min(timeS, 1)];
  expect(flown(path, 5).slice(0, 3)).toEqual(near(0, 0, 90));
});

test("after a seek to where its attitude is zero, a drone faces north until it moves", () => {
  const attitudes = new SwarmAttitudes();
  const drawnAt = (timeS: number, eastCm: number, yawDeg: number): number[] => {
    const [positionsCm, attitudesDeg] = [Float32Array.of(0, eastCm, 1000), Float32Array.of(0, 0, yawDeg)];
    attitudes.follow({ ids: ids.slice(0, 1), positionsCm, attitudesDeg, colors: new Uint8Array(4) }, timeS);
    attitudes.draw({ ids, count: 1 }, 1);
    return [...attitudes.attribute.array.subarray(0, 3)];
  };
  expect(drawnAt(60, 0, -45)).toEqual(near(0, 0, -45));
  attitudes.forgetReports();
  expect(drawnAt(0, 0, 0)).toEqual(near(0, 0, 0));
  expect(drawnAt(1, 500, 0)).toEqual(near(0, 0, 90));
});
