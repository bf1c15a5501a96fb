import fc from "fast-check";
import { Box3, PerspectiveCamera, Spherical, Vector3 } from "three";
import { expect, test } from "vitest";
import { VIEW_NAMES } from "#contract/api/view-schemas.ts";
import {
  EYE_HEIGHT_M,
  frameBox,
  gridStepFor,
  holds,
  isWorthMoving,
  lensFor,
  pannedTo,
  type ViewName,
} from "./framing.ts";

const LENS = { across: 0.6, up: 0.35 };
const SHOW_M = new Box3(new Vector3(-50, 40, -10), new Vector3(50, 120, 10));

function cameraFor(boxM: Box3, view: ViewName, lens = LENS) {
  const { targetM, distanceM, azimuthRad, elevationRad } = frameBox(boxM, view, lens);
  const camera = new PerspectiveCamera(45, 16 / 9, 0.1, 1e6);
  camera.position.setFromSpherical(new Spherical(distanceM, Math.PI / 2 - elevationRad, azimuthRad)).add(targetM);
  camera.lookAt(targetM);
  camera.updateMatrixWorld();
  return camera;
}

test("every view has the whole swarm in the free area, of any size and anywhere", () => {
  const point = fc.tuple(fc.integer({ min: -900, max: 900 }), fc.nat(500), fc.integer({ min: -900, max: 900 }));
  const share = fc.constantFrom(0.5, 0.8, 1);
  const views = fc.constantFrom(...VIEW_NAMES);
  fc.assert(
    fc.property(fc.array(point, { minLength: 1 }), views, share, share, (coordinates, view, across, up) => {
      const points = coordinates.map((xyz) => new Vector3(...xyz));
      const [boxM, lens] = [new Box3().setFromPoints(points), lensFor(45, 16 / 9, { across, up })];
      expect(holds(frameBox(boxM, view, lens), boxM, lens)).toBe(true);
      const camera = cameraFor(boxM, view, lens);
      for (const { x, y, z } of points.map((pointM) => pointM.project(camera))) {
        expect(Math.max(Math.abs(x) / across, Math.abs(y) / up, Math.abs(z))).toBeLessThan(1);
      }
    }),
  );
});

test("a shot no longer holds a swarm that has drifted to the edge of the free area", () => {
  const shot = frameBox(SHOW_M, "front", LENS);
  const holdsAt = (upM: number) => holds(shot, SHOW_M.clone().translate(new Vector3(0, upM, 0)), LENS);
  expect([0, 2, 4, -4].map(holdsAt)).toEqual([true, true, false, false]);
});

test("a pan to a point goes no further than it must", () => {
  const shot = { targetM: new Vector3(), distanceM: 100, azimuthRad: 0, elevationRad: 0 };
  const targetFor = (x: number, y: number) =>
    pannedTo(shot, new Vector3(x, y, 0), LENS)
      .targetM.round()
      .addScalar(0);
  expect([...targetFor(50, -30), ...targetFor(70, -40)]).toEqual([0, 0, 0, 10, -5, 0]);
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
