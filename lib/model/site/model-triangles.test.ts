import { Document, WebIO } from "@gltf-transform/core";
import { expect, test } from "vitest";
import { modelTriangles } from "./model-triangles.ts";

test("a model is placed unmirrored, and turned clockwise", async () => {
  const file = new Document();
  const eastUpNorth = Float32Array.of(1, 0, 0, 0, 1, 0, 0, 0, -1);
  const points = file.createAccessor().setType("VEC3").setArray(eastUpNorth).setBuffer(file.createBuffer());
  const mesh = file.createMesh().addPrimitive(file.createPrimitive().setAttribute("POSITION", points));
  file.createScene().addChild(file.createNode().setMesh(mesh));
  const glb = await new WebIO().writeBinary(file);
  const model = { name: "Hall", assetId: "a", positionCm: { x: 1000, y: 2000, z: 0 }, bearingDeg: 90, scale: 2 };
  expect([...(await modelTriangles(glb, model, 1))]).toEqual([8, 20, 0, 10, 20, 2, 10, 22, 0]);
  await expect(modelTriangles(glb, model, 0)).rejects.toThrow("too many");
});
