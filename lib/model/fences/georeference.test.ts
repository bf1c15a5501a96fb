import fc from "fast-check";
import { expect, test } from "vitest";
import { fence as fenceSchema } from "#contract/api/limit-schemas.ts";
import type { Fence } from "#contract/limits/safety-limits.ts";
import { FenceSet } from "#engines/safety/fences/fence-set.ts";
import { FenceGeoreferencer, georeferenceFences, placeFences } from "./georeference.ts";

const HERE = { latitude: 46.5, longitude: 7.5, altitudeM: 500 };
/** 111.16 m north. */
const NORTH = { ...HERE, latitude: 46.501 };
const DRAWN: Fence = {
  ...{ name: "Crowd", kind: "keepOut", floorM: null, ceilingM: 60 },
  pointsCm: [
    { x: -1000, y: -1000 },
    { x: 1000.25, y: -1000 },
    { x: 0, y: 1000 },
  ],
};
const [TIED] = georeferenceFences([DRAWN], HERE);
const shifted = (fence, cm) => ({ ...fence, pointsCm: fence.pointsCm.map(({ x, y }) => ({ x: x + cm, y })) });

/** What a store answers to a change, with the anchor at the first of `anchors`. */
function answer(given, anchors = [HERE], held = [TIED], intake = new FenceGeoreferencer()) {
  return placeFences(intake.accept([fenceSchema.parse(given)], held, anchors[0], anchors), anchors[0])[0];
}

test("stage coordinates come back exactly while the anchor is unmoved, anywhere on Earth", () => {
  const within = (most) => fc.double({ min: -most, max: most, noNaN: true });
  const anchors = fc.record({ latitude: within(85), longitude: within(180), altitudeM: within(1000) });
  const outlines = fc.array(fc.record({ x: within(1e7), y: within(1e7) }), { minLength: 3, maxLength: 6 });
  fc.assert(
    fc.property(anchors, outlines, (anchor, pointsCm) => {
      const [tied] = georeferenceFences([{ ...DRAWN, pointsCm }], anchor);
      expect(tied.pointsCm).toEqual(pointsCm);
      expect(georeferenceFences([fenceSchema.parse(tied)], anchor)).toEqual([tied]);
    }),
  );
});

test("a georeferenced fence stays on the ground, and one drawn without an anchor stays on stage", () => {
  expect(placeFences([TIED], NORTH)).toMatchObject([
    { pointsGeo: TIED.pointsGeo, ceilingM: 60, pointsCm: [{ x: -12_116 }, { x: -10_116 }, { x: -11_116 }] },
  ]);
  expect(placeFences(georeferenceFences([DRAWN], undefined), NORTH)).toEqual([DRAWN]);
});

test("degrees alone are placed by the anchor, and refused without one", () => {
  const given = fenceSchema.parse({ ...TIED, pointsCm: undefined });
  expect(georeferenceFences([given], HERE)[0].pointsCm[0]).toEqual({ x: -1000, y: -1000 });
  expect(() => georeferenceFences([given], undefined)).toThrow(/Set the anchor first/);
  expect(fenceSchema.safeParse({ kind: "keepIn" }).error?.issues[0].path).toEqual(["pointsCm"]);
});

test("an edit of the stage coordinates decides over the degrees that came back with it", () => {
  const dragged = { ...TIED, pointsCm: TIED.pointsCm.with(0, { x: -3000, y: -1000 }) };
  const added = { ...TIED, pointsCm: [...TIED.pointsCm, { x: -900, y: 900 }] };
  for (const edited of [dragged, added, shifted(TIED, 500)]) expect(answer(edited).pointsCm).toEqual(edited.pointsCm);
  expect(answer(dragged).pointsGeo.slice(1)).toEqual(TIED.pointsGeo.slice(1));
  expect(answer(dragged, [HERE], []).pointsCm).toEqual(dragged.pointsCm);
});

test("a program may go on editing its first answer", () => {
  const intake = new FenceGeoreferencer();
  const once = answer(shifted(TIED, 500), [HERE], [TIED], intake);
  expect(answer(shifted(TIED, 900), [HERE], [once], intake).pointsCm).toEqual(shifted(TIED, 900).pointsCm);
});

test("an edit of the degrees decides over the stage coordinates that came back with it", () => {
  const pointsGeo = TIED.pointsGeo.with(0, { latitude: 46.499, longitude: 7.5 });
  expect(answer({ ...TIED, pointsGeo })).toMatchObject({ pointsGeo, pointsCm: [{ x: -11_116, y: 0 }, {}, {}] });
});

test("an answer from before the anchor moved is no edit, and an edit of it is read in its own frame", () => {
  const [stale] = placeFences([TIED], NORTH);
  expect(answer(stale, [HERE, NORTH]).pointsGeo).toEqual(TIED.pointsGeo);
  const dragged = { ...stale, pointsCm: stale.pointsCm.with(2, { x: -11_116, y: 0 }) };
  expect(answer(dragged, [HERE, NORTH]).pointsCm).toMatchObject([{ x: -1000 }, { x: 1000 }, { x: 0, y: 0 }]);
});

test("limits saved on another stage keep their place on Earth, however often they are sent", () => {
  const intake = new FenceGeoreferencer();
  const once = intake.accept([TIED], [], NORTH, [NORTH]);
  expect(answer(TIED, [NORTH], once, intake)).toEqual(placeFences([TIED], NORTH)[0]);
});

test("a fence on the other side of the Earth is valid, small, and makes a round trip", () => {
  const opposite = { ...HERE, longitude: -172.5 };
  const [far] = placeFences([TIED], opposite);
  expect(new FenceSet([far]).clearanceCm(0, 0, 1000)).toBeGreaterThan(1e9);
  expect(answer(far, [opposite, HERE])).toEqual(far);
  expect(fenceSchema.safeParse({ ...far, pointsGeo: undefined }).success).toBe(false);
});
