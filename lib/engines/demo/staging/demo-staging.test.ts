import { describe, expect, test } from "vitest";
import { cameraTrack } from "#contract/api/camera-schemas.ts";
import { storedPyro } from "#contract/api/pyro-schemas.ts";
import { aimOf, settingAt } from "#model/cameras/camera-keys.ts";
import { RigEvaluator } from "#model/lighting/rig-evaluator.ts";
import { readDescription } from "#model/pyro/description.ts";
import { createDemoShow } from "../demo-show.ts";
import { demoStaging } from "./demo-staging.ts";
import { demoLevelsAt } from "./levels.ts";
import { DECK_M, DEMO_FIXTURES, demoRig, demoRigPlacement, isDemoRig } from "./rig.ts";

describe.each([1, 30, 300, 2000])("the staging of a demo of %i drones", (drones) => {
  const show = createDemoShow(drones);
  const { effects, track, scenes, durationS } = demoStaging(show);

  test("is what a stored show may hold, and its pyro is over before the loop", () => {
    expect(cameraTrack.parse(track)).toEqual(track);
    storedPyro.parse({ effects: effects.map((one, at) => ({ ...one, id: at + 1, isFromFile: false })), lastId: 0 });
    for (const { description, timeS, durationS: ownS } of effects) {
      const read = readDescription(description ?? "", ownS ?? undefined);
      expect(read.ignored).toEqual([]);
      expect(timeS + read.durationS).toBeLessThan(durationS);
    }
    expect(new Set(effects.filter(({ timeS }) => timeS < 60).map(({ droneId }) => droneId === null)).size).toBe(2);
  });

  test("keeps the rig clear of the drones, and both in every shot", () => {
    const rigCm = demoRigPlacement(drones).positionCm;
    const [positionsM, colors] = [new Float32Array(drones * 3), new Uint8Array(drones * 4)];
    for (let timeS = 0; timeS < durationS; timeS += 3) {
      show.sample(timeS, positionsM, colors);
      const [northsM, upsM] = [0, 2].map((axis) => positionsM.filter((_, at) => at % 3 === axis));
      expect(Math.min(...northsM)).toBeGreaterThan(rigCm.x / 100 + DECK_M.depth);
      const camera = track.cameras[track.cuts.findLastIndex((cut) => cut.timeS <= timeS)];
      const setting = settingAt(camera.kind === "keyed" ? camera.keys : [], timeS);
      for (const targetCm of [rigCm, { x: 0, y: 0, z: Math.max(...upsM) * 100 }]) {
        expect(Math.abs(aimOf({ ...setting, targetCm }).pitch - aimOf(setting).pitch)).toBeLessThan(setting.fovDeg / 2);
      }
    }
  });

  test("lights every fixture, and turns no head with a jump, even across the loop", () => {
    const evaluator = new RigEvaluator(demoRig().rig);
    const beamsAt = (timeS: number) => evaluator.evaluate(demoLevelsAt(scenes, timeS), null).beams;
    for (const timeS of scenes.flatMap(({ fromS, heldS }) => [fromS, heldS])) {
      const before = beamsAt((timeS + durationS - 0.02) % durationS).direction.slice();
      const { direction, intensity } = beamsAt(timeS);
      expect(Math.max(...direction.map((part, at) => Math.abs(part - before[at])))).toBeLessThan(0.03);
      expect(intensity.filter((level) => level > 0)).toHaveLength(DEMO_FIXTURES.length);
    }
  });
});

test("a rig with a fixture of the site's own is not the demo's", () => {
  const { rig } = demoRig();
  expect(isDemoRig(rig)).toBe(true);
  expect(isDemoRig({ ...rig, fixtures: [...rig.fixtures, { ...rig.fixtures[0], id: "own" }] })).toBe(false);
});
