import {
  Box3,
  BoxGeometry,
  Group,
  InstancedMesh,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  PlaneGeometry,
} from "three";
import { expect, test } from "vitest";
import { airframeOf, mostDronesOf } from "./airframe.ts";
import { quadcopter } from "./quadcopter.ts";

const merged = (model: Object3D) => {
  const airframe = airframeOf(model);
  return "kind" in airframe ? expect.unreachable() : airframe;
};

test("parts are merged where they stand, centred, scaled, and turned from glTF's front to north", () => {
  const hull = new Mesh(new BoxGeometry(100, 100, 300), new MeshStandardMaterial({ color: 0x0000ff }));
  const nose = new Mesh(new BoxGeometry(1, 1, 1).toNonIndexed(), new MeshStandardMaterial({ emissive: 0xffffff }));
  nose.position.z = 200;
  nose.scale.setScalar(100);
  const model = new Group().add(hull, nose);
  model.position.set(7000, 0, 0);
  const { corners, paints, indices } = merged(model);
  const box = new Box3().setFromArray(corners);
  expect([...box.min, ...box.max]).toEqual([-0.25, -0.25, -1, 0.25, 0.25, 1].map((edge) => expect.closeTo(edge)));
  expect(indices).toHaveLength(72);
  expect([...paints.subarray(0, 4)]).toEqual([0, 0, 1, 0]);
  const shining = [...indices].filter((index) => paints[index * 4 + 3] === 1);
  expect(shining).toHaveLength(36);
  expect(Math.max(...shining.map((index) => corners[index * 3 + 2]))).toBeCloseTo(-0.5);
});

test("a model with nothing to draw, or with too much, is refused", () => {
  expect(airframeOf(new Group())).toEqual({ kind: "empty" });
  expect(airframeOf(new Mesh(new BoxGeometry(0, 0, 0)))).toEqual({ kind: "empty" });
  const copies = new InstancedMesh(new PlaneGeometry(1, 1, 10, 10), undefined, 51);
  expect(airframeOf(copies)).toEqual({ kind: "heavy", triangleCount: 10_200 });
});

test("the built-in drone is light enough for the largest swarm", () => {
  expect(mostDronesOf(merged(quadcopter()))).toBeGreaterThanOrEqual(65_536);
});
