import { expect, test } from "vitest";
import type { Fence } from "#client/index.ts";
import { georeferenceFences, placeFences } from "#model/fences/georeference.ts";
import { FenceDraft } from "./fence-draft.ts";

const BLANK: Fence = { name: "Pond", kind: "keepOut", pointsCm: [], floorM: null, ceilingM: null };

function sketchWith(text: string) {
  const draft = new FenceDraft("", BLANK);
  draft.write(text);
  return draft;
}

test("corners are read as typed, pasted from a spreadsheet, or typed on a Chinese keyboard", () => {
  const draft = sketchWith("0, 0\r\n\n10.5\t−2\n３，４\n");
  expect(draft.fault()).toBeUndefined();
  expect(draft.fence.value.pointsCm.flatMap(({ x, y }) => [x, y])).toEqual([0, 0, 1050, -200, 300, 400]);
});

test.each([
  ["0,0\n1,5, 2,5\n3,0", /Line 2/],
  ["0,0\n1,1", /three corners/],
  ["0,0\n1,1\n2,2\n5,5", /three corners/],
  ["0,0\n10,10\n10,0\n0,10", /crosses itself/],
])("%j is refused", (text, fault) => expect(sketchWith(text).fault()).toMatch(fault));

test("a concave outline is allowed, and a ceiling under the floor is not", () => {
  const draft = sketchWith("0,0\n10,0\n10,10\n5,2\n0,10");
  expect(draft.fault()).toBeUndefined();
  draft.floorText.value = "20";
  draft.ceilingText.value = "10";
  expect(draft.fault()).toMatch(/above the floor/);
});

test("a whole drag is undone at once", () => {
  const draft = sketchWith("0, 0\n\n1, 0");
  draft.addCorner({ x: 100, y: 100 });
  for (const x of [200, 300]) draft.moveCorner(1, { x, y: 0 }, "drag");
  expect(draft.cornersText.value).toBe("0, 0\n\n3, 0\n1, 1");
  draft.undo();
  expect(draft.cornersText.value).toBe("0, 0\n\n1, 0\n1, 1");
});

test("it replaces the fence it began as, and is added if someone else has changed that", () => {
  const pond = sketchWith("0,0\n1,0\n1,1").fence.value;
  const draft = new FenceDraft("", pond);
  draft.name.value = "Lake";
  const namesAmong = (fences: Fence[]) => draft.placeAmong(fences).map(({ name }) => name);
  expect(namesAmong([structuredClone(pond), { ...pond, name: "Road" }])).toEqual(["Lake", "Road"]);
  expect(namesAmong([{ ...pond, ceilingM: 9 }])).toEqual(["Pond", "Lake"]);
});

const HERE = { latitude: 46.5, longitude: 7.5, altitudeM: 500 };
const NORTH = { ...HERE, latitude: 46.501 };
const tiedPond = () => georeferenceFences([sketchWith("0,0\n10,0\n10,10").fence.value], HERE)[0];

test("finishing settles what was not understood, and keeps the degrees unless a corner has moved", () => {
  const pond = tiedPond();
  const draft = new FenceDraft("", { ...pond, notUnderstood: ["ceiling: FL050"] });
  expect(draft.fence.value).toEqual(pond);
  draft.moveCorner(0, { x: -100, y: 0 }, "drag");
  expect(draft.fence.value.pointsGeo).toBeUndefined();
});

test("a fence that is open while the anchor moves stays on the ground, and still replaces its original", () => {
  const pond = tiedPond();
  const [moved] = placeFences([pond], NORTH);
  const [untouched, edited] = [new FenceDraft("", pond), new FenceDraft("", pond)];
  edited.addCorner({ x: 0, y: 1000 });
  for (const draft of [untouched, edited]) for (const anchor of [HERE, NORTH]) draft.follow(anchor);
  expect(untouched.placeAmong([moved])).toEqual([moved]);
  expect(edited.placeAmong([moved])).toMatchObject([{ pointsCm: [...moved.pointsCm, { x: -11_116, y: 1000 }] }]);
});
