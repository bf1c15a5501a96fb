import { signal } from "@preact/signals";
import { BatchedMesh, BoxGeometry, InstancedMesh, Matrix4, Mesh, type Object3D, Vector3 } from "three";
import { expect, test } from "vitest";
import { PLAIN_MOVING_HEAD } from "#model/lighting/built-in-profiles.ts";
import type { Fixture, Meshes, SceneryPiece } from "#model/lighting/rig.ts";
import { stageFromRig, type Triple, translation } from "#model/lighting/transform.ts";
import { inScene } from "#session/swarm/scene-frame.ts";
import { Sky } from "../sky/sky.ts";
import { benchmarkRig } from "./benchmark-rig.ts";
import { RigDrawing } from "./rig-drawing.ts";
import { withoutSet } from "./rig-scenery.ts";
import { shadowCasters, shadowHierarchy } from "./shadow-casters.ts";

const sky = new Sky({ targetM: new Vector3(), rangeM: 1, gridStepM: signal(1) });
const cube = new BoxGeometry();
const MESHES: Meshes = new Map([
  [
    "cube",
    { positions: new Float32Array(cube.attributes.position.array), indices: new Uint32Array(cube.index?.array ?? []) },
  ],
]);
const HEAD: Fixture = {
  ...{ id: "1", name: "", number: "", profile: PLAIN_MOVING_HEAD.name, mode: "RGB" },
  addresses: [{ universe: 1, address: 1 }],
  transform: translation(3, 5, 8),
};

function drawingOf(scenery: SceneryPiece[] = []): RigDrawing {
  return new RigDrawing({ profiles: [], fixtures: [HEAD], scenery }, MESHES, sky);
}

function levels({ tilt = 128, dimmer = 255, strobe = 0 }) {
  const slots = new Uint8Array(512);
  slots.set([128, 0, tilt, 0, dimmer, strobe, 0, 255, 0, 0]);
  return new Map([[1, slots]]);
}

function block([x, y, z]: Triple, centreZM: number, kind: SceneryPiece["kind"] = "object"): SceneryPiece {
  return { kind, mesh: "cube", transform: [x, 0, 0, 0, y, 0, 0, 0, z, 0, 0, centreZM] };
}

function drawnIn(root: Object3D): Mesh[] {
  const meshes: Mesh[] = [];
  root.traverseVisible((object) => object instanceof Mesh && meshes.push(object));
  return meshes;
}

function isLit({ object }: RigDrawing): boolean {
  return drawnIn(object).some(({ material }) => Object(material).userData.light);
}

test("a new frame is needed only when something looks different, and a lost desk leaves the rig dark", () => {
  const drawing = drawingOf();
  const steps = [undefined, levels({}), levels({}), levels({ dimmer: 0 }), levels({ dimmer: 0, tilt: 9 }), levels({})];
  expect([...steps, undefined].map((step, timeS) => [drawing.show(step, timeS), isLit(drawing)])).toEqual([
    [false, false],
    [true, true],
    [false, true],
    [true, false],
    [true, false],
    [true, true],
    [true, false],
  ]);
});

test("a strobe is the same at a time however that is reached, and is steady without one", () => {
  const drawing = drawingOf();
  const litAt = (timeS: number | null): boolean => {
    drawing.show(levels({ strobe: 10 }), timeS);
    return isLit(drawing);
  };
  const timesS = Array.from({ length: 100 }, (_, step) => step / 50);
  const forwards = timesS.map(litAt);
  expect(new Set(forwards).size).toBe(2);
  expect(timesS.reverse().map(litAt).reverse()).toEqual(forwards);
  expect(litAt(null)).toBe(true);
});

test("a fixture of a turned rig is drawn where the API says that it is", () => {
  const drawing = drawingOf();
  const placement = { positionCm: { x: 700, y: -200, z: 50 }, bearingDeg: 70 };
  drawing.place(placement);
  drawing.object.updateMatrixWorld();
  const [base] = drawnIn(drawing.object).filter((mesh) => mesh instanceof InstancedMesh);
  const drawnM = new Vector3().applyMatrix4(base.getMatrixAt(0, new Matrix4())).applyMatrix4(base.matrixWorld);
  expect(drawnM.distanceTo(inScene(stageFromRig(HEAD.transform, placement)))).toBeLessThan(1e-5);
});

test("500 moving heads are as many objects to draw as one", () => {
  const [one, many] = [1, 500].map((count) => benchmarkRig(count, sky));
  for (const rig of [one, many]) rig.update(0);
  expect(drawnIn(many.object).length).toBe(drawnIn(one.object).length);
});

test("a missing mesh costs only its own piece, and a rig that is replaced frees the rest", () => {
  const truss = block([9, 0.3, 0.3], 8, "truss");
  const drawing = drawingOf([truss, { ...truss, mesh: "lost" }, truss]);
  drawing.show(levels({}), 0);
  const meshes = drawnIn(drawing.object);
  expect(meshes.find((mesh) => mesh instanceof BatchedMesh)?.instanceCount).toBe(2);
  const kept = new Set(meshes);
  for (const mesh of meshes) mesh.geometry.addEventListener("dispose", () => kept.delete(mesh));
  drawing.dispose();
  expect(kept.size).toBe(0);
});

test("of a set with too many triangles, the largest cast its shadows, and a truss casts none", () => {
  const crates = Array.from({ length: 50 }, () => block([0.3, 0.3, 0.3], 5));
  const scenery = [...crates, block([16, 10, 1], 0.5), ...crates, block([9, 9, 9], 20, "truss")];
  const heightsM = shadowCasters(scenery, MESHES, 20).filter((_, at) => at % 3 === 2);
  expect([heightsM.length, new Set(heightsM)]).toEqual([12 * 3, new Set([0, 1])]);
});

test("the set's shadows are built again only when it changes, and a hidden set leaves its trusses and casts none", () => {
  const scenery = [block([4, 4, 1], 0), block([4, 1, 1], 6, "truss")];
  const first = shadowHierarchy(scenery, MESHES);
  expect(first).toBeDefined();
  expect(shadowHierarchy(structuredClone(scenery), MESHES)).toBe(first);
  const bare = withoutSet({ profiles: [], fixtures: [], scenery }).scenery;
  expect([bare, shadowHierarchy(bare, MESHES)]).toEqual([[scenery[1]], undefined]);
});
