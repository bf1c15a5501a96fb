import { Box3 } from "three";
import { expect, test, vi } from "vitest";
import type { EffectFields } from "#contract/api/pyro-schemas.ts";
import type { Motion } from "#model/shows/placement.ts";
import { samplePaths } from "#model/shows/sample-paths.ts";
import { AT, type EmitterField, ON_GROUND_M, ROW_SIZE } from "./emitter-row.ts";
import { pyroPlan } from "./pyro-plan.ts";
import { loadWindow, MOST_EMITTERS, type PyroPlan, type SparkWindow } from "./spark-window.ts";
import { Sparks } from "./sparks.ts";

const STILL: Motion = { turnDeg: 0, shiftCm: [0, 0, 0] };
const GERB: EffectFields = {
  ...{ droneId: 7, positionCm: null, timeS: 10, durationS: 20, description: "Gold Gerb" },
  ...{ yawDeg: null, pitchDeg: null, prefireS: null, channel: null },
};
const { signal } = new AbortController();

/** Drone 7 flies north at 1 m/s, facing east. */
const pathsOf: PyroPlan["pathsOf"] = (request) => {
  const sample = (timeS: number) => ({
    positionsCm: Float32Array.of(100 * timeS, 0, 3000),
    attitudesDeg: Float32Array.of(0, 0, 90),
    colors: new Uint8Array(4),
  });
  return samplePaths({ ids: Uint16Array.of(7), sample }, request);
};

function column({ rows, count }: SparkWindow, field: EmitterField): number[] {
  return Array.from({ length: count }, (_, row) => Math.round(rows[row * ROW_SIZE + AT[field]] * 100) / 100 + 0);
}

test("a window has its drones' paths from the birth of its oldest spark, and no effect of a missing drone", async () => {
  const window = await loadWindow(pyroPlan([GERB, { ...GERB, droneId: 8 }], STILL, pathsOf), 5, signal);
  expect(column(window, "aimUp")).toEqual([-1]);
  expect(window.pathsFromS).toBeLessThanOrEqual(-column(window, "sparkS")[0]);
  expect([...window.paths.subarray(0, 4)]).toEqual([Math.fround(100 * (20 + window.pathsFromS)), 0, 3000, 90]);
});

test("a fan on the ground turns and moves with its show, and stays on the ground when that is raised", async () => {
  const fan = { ...GERB, droneId: null, positionCm: { x: 1000, y: 0, z: 0 }, description: "3 Shot 60 Degrees Comet" };
  const plan = pyroPlan([{ ...fan, durationS: null }], { turnDeg: 90, shiftCm: [500, 0, 2000] }, pathsOf);
  const window = await loadWindow(plan, 2, signal);
  expect((["north", "east", "up"] as const).map((axis) => column(window, axis)[0])).toEqual([5, 10, ON_GROUND_M]);
  expect(column(window, "aimForward")).toEqual([0.5, 0, -0.5]);
});

test("too many emitters are cut, and the window says so", async () => {
  const cakes = Array(40).fill({ ...GERB, durationS: null, description: "300 Shot Fan 1 Row Comet" });
  expect(await loadWindow(pyroPlan(cakes, STILL, pathsOf), 2, signal)).toMatchObject({
    count: MOST_EMITTERS,
    isCut: true,
  });
});

test("while nothing burns, no path is fetched and no frame is asked for", async () => {
  const fetchPaths = vi.fn(pathsOf);
  const sparks = new Sparks({ groundAtM: () => 0 });
  sparks.setPlan(pyroPlan([GERB], STILL, fetchPaths));
  await sparks.showExactly(100);
  expect([sparks.update(100.1), sparks.mesh.object.visible, fetchPaths.mock.calls]).toEqual([false, false, []]);
  await sparks.showExactly(12);
  expect([sparks.update(12), sparks.update(12.1), sparks.mesh.object.visible]).toEqual([false, true, true]);
});

test("paths that cannot be fetched fail a video, and are reported on a station", async () => {
  const sparks = new Sparks({ groundAtM: () => 0 });
  sparks.setPlan(pyroPlan([GERB], STILL, () => Promise.reject(new Error("down"))));
  await expect(sparks.showExactly(12)).rejects.toThrow("down");
  sparks.update(12);
  expect(sparks.trouble).toBe("unloaded");
});

test("a camera is given room for a shell, from its mortar to the top of its break, while it is near in time", async () => {
  const shell = { ...GERB, droneId: null, positionCm: { x: 0, y: 20_000, z: 0 }, durationS: 2, description: "Peony" };
  const sparks = new Sparks({ groundAtM: () => 5 });
  sparks.setPlan(pyroPlan([shell], STILL, pathsOf));
  const [filmedM, liveM, laterM] = [new Box3(), new Box3(), new Box3()];
  await sparks.widenOver(filmedM, 0, 60, signal);
  expect([...filmedM.min, ...filmedM.max].map(Math.round)).toEqual([170, 5, -30, 230, 125, 30]);
  await sparks.showExactly(10);
  sparks.widen(liveM);
  expect(liveM).toEqual(filmedM);
  await sparks.showExactly(50);
  sparks.widen(laterM);
  expect(laterM.isEmpty()).toBe(true);
});
