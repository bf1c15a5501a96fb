import { expect, test, vi } from "vitest";
import { samplePaths } from "#model/shows/sample-paths.ts";
import { PlannedYaws } from "./planned-yaws.ts";

test("a drone's yaw is the show's, and is at hand when the next span begins", async () => {
  const sample = (timeS) => ({ positionsCm: new Float32Array(3), attitudesDeg: Float32Array.of(0, 0, 2 * timeS) });
  const pathsOf = vi.fn((request) => samplePaths({ ids: Uint16Array.of(7), sample }, request));
  const yaws = new PlannedYaws(pathsOf);
  expect(yaws.degAt(7, 19)).toBeUndefined();
  await Promise.all(pathsOf.mock.results.map(({ value }) => value));
  expect([yaws.degAt(7, 19.5), yaws.degAt(7, 21)]).toEqual([39, 42]);
  expect(pathsOf).toHaveBeenCalledTimes(3);
});
