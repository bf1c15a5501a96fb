import fc from "fast-check";
import { Box3, PerspectiveCamera, Spherical, Vector3 } from "three";
import { expect, test } from "vitest";
import { VIEW_NAMES } from "#contract/api/view-schemas.ts";
import { EYE_HEIGHT_M, frameBox, gridStepFor, isWorthMoving, type ViewName } from "./framing.ts";

const LENS = { across: 0.6, up: 0.35 };
const SHOW_M = new Box3(new Vector3(-50, 40, -10), new Vector3(50, 120, 10));

function cameraFor(boxM: Box3, view: ViewName) {
  const { targetM, distanceM, azimuthRad, elevationRad } = frameBox(boxM, view, LENS);
  const camera = new PerspectiveCamera(45, 16 / 9, 0.1, 1e6);
  camera.position.setFromSpherical(new Spherical(distanceM, Math.PI / 2 - elevationRad, azimuthRad)).add(targetM);
  camera.lookAt(targetM);
  camera.updateMatrixWorld();
  return camera;
}

test("every view shows the whole swarm, of any size and anywhere", () => {
  const point = fc.tuple(fc.integer({ min: -900, max: 900 }), fc.nat(500), fc.integer({ min: -900, max: 900 }));
  fc.assert(
    fc.property(fc.array(point, { minLength: 1 }), fc.constantFrom(...VIEW_NAMES), (coordinates, view) => {
      const points = coordinates.map((xyz) => new Vector3(...xyz));
      const camera = cameraFor(new Box3().setFromPoints(points), view);
      for (const seen of points) expect(Math.max(...seen.project(camera).toArray().map(Math.abs))).toBeLessThan(1);
    }),
  );
});

test("the audience stands on the ground, due south", () => {
  const { position } = cameraFor(SHOW_M, "audience");
  expect(position.y).toBeCloseTo(EYE_HEIGHT_M);
  expect(position.x).toBeCloseTo(0);
  expect(position.z).toBeGreaterThan(SHOW_M.max.z);
});

test("the camera rests through a drift, and follows a move", () => {
  const shotAt = (eastM: number) => frameBox(SHOW_M.clone().translate(new Vector3(eastM, 0, 0)), "front", LENS);
  expect([1, 30].map((eastM) => isWorthMoving(shotAt(0), shotAt(eastM)))).toEqual([false, true]);
});

test("grid squares are round numbers of metres", () => {
  expect([1, 30, 100, 200, 9000].map(gridStepFor)).toEqual([1, 2, 5, 10, 500]);
});
