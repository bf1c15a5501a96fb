import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../demo/bench-show.ts";
import { fitFleet } from "./fit-fleet.ts";
import { turned } from "./points.ts";

const gridOf = (count, columns, across = 200) =>
  Array.from({ length: count }, (_, n) => [Math.floor(n / columns) * across, (n % columns) * 200]);
const ringOf = (count) => Array.from({ length: count }, (_, n) => turned([count * 40, 0], (n * 2 * Math.PI) / count));
const scatterOf = (count, random) =>
  gridOf(count * 3, 15, 300)
    .filter(() => random() < 1 / 3)
    .map(([north, east]) => [north + random() * 200, east * 1.5 + random() * 200]);
const L_SHAPE = gridOf(140, 10).filter(([north, east]) => north < 800 || east < 1200);

/** `standing` is in the show's frame. It is turned, shifted, shaken and shuffled. */
function fitted(
  slots,
  standing,
  {
    turnDeg = 37,
    shift = [5000, -3000],
    noiseCm = 20,
    seed = 1,
    headingDeg,
    choice,
    present,
    numbered,
    areHeadingsAssumed,
  } = {},
) {
  const random = seededRandom(seed);
  const fleet = standing.map((point) => ({ point, key: random() })).sort((a, b) => a.key - b.key);
  const place = ({ point }) =>
    turned(point, (turnDeg * Math.PI) / 180).map(
      (cm, axis) => cm + shift[axis] + (random() * 2 - 1) * (slots.includes(point) ? noiseCm : 0),
    );
  const result = fitFleet({
    slotsCm: Float32Array.from(slots.flatMap((point) => [...point, 0])),
    slotHeadingsDeg: new Float32Array(slots.length),
    fleetCm: Float32Array.from(fleet.flatMap((each) => [...place(each), 0])),
    fleetHeadingsDeg: Float32Array.from(fleet, () => headingDeg?.(random) ?? Number.NaN),
    ownSlotRows: numbered && Int32Array.from(fleet, ({ point }) => slots.indexOf(point)),
    choice,
    present,
    areHeadingsAssumed,
  });
  const wrong = fleet.filter(({ point }, row) => result.fit?.slotRows[row] !== slots.indexOf(point)).length;
  return {
    ...result,
    wrong,
    bearings: result.candidates?.map(({ motion }) => Math.round(motion.turnDeg)).sort((a, b) => a - b),
  };
}

const cm = fc.integer({ min: -200_000, max: 200_000 });
const poses = fc.record({
  turnDeg: fc.integer({ min: 0, max: 3599 }).map((n) => n / 10),
  shift: fc.tuple(cm, cm),
  seed: fc.nat(),
});

test.each([
  ["a grid with a short last row", () => gridOf(337, 19)],
  ["wide rows", () => gridOf(126, 12, 900)],
  ["an L", () => L_SHAPE],
  ["a scatter", (random) => scatterOf(120, random)],
  ["a small scatter", (random) => scatterOf(20, random)],
  [
    "an arc with a tail",
    () => [...ringOf(60).slice(0, 45), ...gridOf(6, 6).map(([north, east]) => [north, east + 2800])],
  ],
])("any turn and shift of %s is recovered, with aircraft missing, spare and misplaced", (_, layoutOf) => {
  const property = fc.property(poses, (pose) => {
    const random = seededRandom(pose.seed + 1);
    const slots = layoutOf(random);
    const standing = slots.filter((_, row) => row % 13 !== pose.seed % 13);
    const strays = [
      [-1700, 330],
      [-1900, 570],
      [40_000, 0],
      [slots[0][0] - 300, slots[0][1] - 310],
    ];
    const { kind, wrong, fit: found } = fitted(slots, [...standing, ...strays], pose);
    expect({ kind, wrong }).toEqual({ kind: "fitted", wrong: 0 });
    expect(Math.abs(((found.motion.turnDeg - pose.turnDeg + 540) % 360) - 180)).toBeLessThan(1);
    expect(Math.hypot(...pose.shift.map((each, axis) => each - found.motion.shiftCm[axis]))).toBeLessThan(25);
    expect(found.residualCm).toBeLessThan(25);
  });
  fc.assert(property, { numRuns: 1, seed: 20, endOnFailure: true });
});

test("one slot is enough to make a layout asymmetric", () => {
  const slots = gridOf(59, 10);
  expect(fitted(slots, slots, { turnDeg: 200 })).toMatchObject({ decidedBy: "positions", wrong: 0 });
  const triangle = [
    [0, 0],
    [1000, 0],
    [350, 800],
  ];
  expect(fitted(triangle, triangle, { noiseCm: 5 })).toMatchObject({ decidedBy: "positions", wrong: 0 });
});

test("a symmetric grid is settled by headings that agree, or by a choice, and otherwise asks", () => {
  const slots = gridOf(64, 8);
  const asked = fitted(slots, slots);
  expect(asked).toMatchObject({ kind: "ambiguous", bearings: [37, 127, 217, 307] });
  const roughly = (deg) => (random) => deg + random() * 30 - 15;
  expect(fitted(slots, slots, { headingDeg: roughly(37) })).toMatchObject({ decidedBy: "headings", wrong: 0 });
  expect(fitted(slots, slots, { headingDeg: roughly(82) }).kind).toBe("ambiguous");
  expect(fitted(slots, slots, { headingDeg: (random) => (random() < 0.6 ? 37 : 217) }).kind).toBe("ambiguous");
  const choice = asked.candidates.find(({ motion }) => Math.round(motion.turnDeg) === 37);
  expect(fitted(slots, slots, { choice, seed: 2 })).toMatchObject({ decidedBy: "choice", wrong: 0 });
  expect(fitted(slots, slots, { choice, shift: [5200, -3000] }).kind).toBe("ambiguous");
});

test("headings do not turn a show against its aircraft's ids, or against where it was put", () => {
  const slots = gridOf(24, 6);
  for (const intent of [{ numbered: true }, { present: { turnDeg: 37, shiftCm: [5000, -3000, 0] } }]) {
    expect(fitted(slots, slots, { ...intent, headingDeg: () => 217 }).kind).toBe("ambiguous");
    expect(fitted(slots, slots, { ...intent, headingDeg: () => 37 })).toMatchObject({ kind: "fitted", wrong: 0 });
  }
});

test("headings alone do not settle a show that has no yaw", () => {
  const slots = gridOf(24, 6);
  const assumed = { areHeadingsAssumed: true, headingDeg: () => 37 };
  expect(fitted(slots, slots, assumed).kind).toBe("ambiguous");
  expect(fitted(slots, slots, { ...assumed, numbered: true })).toMatchObject({ decidedBy: "headings", wrong: 0 });
});

test("in a noisy fleet, an aircraft that has strayed towards a missing neighbour's slot is not given it", () => {
  const slots = gridOf(59, 10);
  const standing = [...slots.slice(0, 24), [400, 930], ...slots.slice(26)];
  expect(fitted(slots, standing, { noiseCm: 45, seed: 4 })).toMatchObject({ kind: "fitted", wrong: 0 });
});

test("a ring asks, since headings cannot tell one step of it from the next", () => {
  expect(fitted(ringOf(24), ringOf(24), { headingDeg: () => 37 }).candidates).toHaveLength(24);
});

test("a grid that lacks an outer row is free to slide, even if a spare stands in line", () => {
  const slots = gridOf(60, 10);
  for (const spares of [[], [[1200, 400]]]) {
    const result = fitted(slots, [...slots.slice(10), ...spares], { headingDeg: () => 37 });
    expect(result.kind).toBe("ambiguous");
    expect(result.bearings.filter((deg) => deg === 37)).toHaveLength(2);
  }
});

test("a spare in the gap does not turn a show against its aircraft's headings", () => {
  const whole = gridOf(60, 10);
  expect(fitted(whole.slice(0, -1), whole.slice(2), { headingDeg: () => 37 }).kind).toBe("ambiguous");
});

test("a mirror image, another spacing, a crowd and a handful are refused", () => {
  expect(
    fitted(
      L_SHAPE,
      L_SHAPE.map(([north, east]) => [north, -east]),
    ).kind,
  ).toBe("mirrored");
  expect(
    fitted(
      L_SHAPE,
      L_SHAPE.map(([north, east]) => [north * 1.25, east * 1.25]),
    ).kind,
  ).toBe("noFit");
  const random = seededRandom(3);
  expect(
    fitted(
      L_SHAPE,
      L_SHAPE.map(() => [random() * 2600, random() * 1800]),
    ).kind,
  ).toBe("noFit");
  expect(fitted(L_SHAPE, L_SHAPE.slice(0, 5)).kind).toBe("tooFew");
});
