import { BoxGeometry, Group, InstancedMesh, Matrix4, Mesh, Vector3 } from "three";
import { expect, test } from "vitest";
import { CollisionMesh } from "./collision-mesh.ts";

test("a line meets the nearest face of a model, from outside or inside, however its parts are placed", async () => {
  const tower = new Mesh(new BoxGeometry().translate(0, 0.5, 0));
  tower.scale.set(10, 40, 10);
  tower.position.x = 50;
  const posts = new InstancedMesh(new BoxGeometry(2, 10, 2), undefined, 2);
  posts.setMatrixAt(0, new Matrix4().makeTranslation(80, 0, 0));
  posts.setMatrixAt(1, new Matrix4().makeTranslation(21, 0, 0));
  const collision = await CollisionMesh.of(new Group().add(tower, posts));
  const eastward = (fromM: number, toM: number, yM: number) =>
    collision.firstHit(new Vector3(fromM, yM, 0.3), new Vector3(toM, yM, 0.3));
  expect(eastward(0, 100, 2)).toBeCloseTo(0.2);
  expect(eastward(0, 100, 20)).toBeCloseTo(0.45);
  expect(eastward(50, 60, 20)).toBeCloseTo(0.5);
  expect(eastward(0, 44, 20)).toBeUndefined();
  expect(eastward(0, 100, 41)).toBeUndefined();
});
