import fc from "fast-check";
import geographiclib from "geographiclib-geodesic";
import { expect, test } from "vitest";
import { STILL_AIR } from "#contract/limits/simulation-conditions.ts";
import { anySections, between, keysFrom, showOf } from "#kit/curves.ts";
import { CurvePlayer } from "#model/curves/curve-player.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";
import { Outline } from "#model/fences/outline.ts";
import { movedPlayer } from "#model/shows/placement.ts";
import { HeightField } from "#model/terrain/height-field.ts";
import { findDropZone } from "../simulation/drop-zone/find-drop-zone.ts";
import { footprintOf } from "./footprint.ts";
import { type PlacedFlight, volumesOf } from "./volumes.ts";

const ANNEX = { speedMps: 10, dimensionM: 1.5, heightM: 100 };
/** 100 m north at 5 m/s, 40 m up. */
const LEG = showOf([
  { droneId: 1, curves: { x: keysFrom([0, 0, "linear"], [20, 10_000, "linear"]), z: keysFrom([0, 4000]) } },
]);

function volumesFor(show: CurveShow, flight: Partial<PlacedFlight> = {}) {
  const footprint = footprintOf(show);
  if (!footprint) throw new Error("Nothing flies.");
  return volumesOf({
    ...{ footprint, anchor: { latitude: 46.5, longitude: 7.5, altitudeM: 600 } },
    motion: { turnDeg: 0, shiftCm: [0, 0, 0] },
    ...{ given: {}, audienceAreas: [], dropZone: undefined, terrain: undefined, ...flight },
  });
}

const codesOf = (messages: Array<{ code: string }>) => messages.map(({ code }) => code);

test("the Annex's worked example", () => {
  const sizes = { contingencyWidthM: 22.1, contingencyTopM: 113.1, bufferWidthM: 113.85, findings: [] };
  expect(volumesFor(LEG, { given: ANNEX })).toMatchObject(sizes);
  expect(volumesFor(LEG, { given: { ...ANNEX, buffer: "ballistic" } }).bufferWidthM).toBe(48.77);
  const parachute = { parachuteOpeningS: 2, parachuteDescentMps: 5, windMps: 4 };
  expect(volumesFor(LEG, { given: { ...ANNEX, buffer: "parachute", ...parachute } }).bufferWidthM).toBe(110.48);
});

test("defaults come from the show, and an input below what it flies is a finding", () => {
  const { inputs, findings, notes } = volumesFor(LEG);
  expect(inputs).toMatchObject({ speedMps: 5, heightM: 40, buffer: "oneToOne" });
  expect(findings).toEqual([]);
  expect(codesOf(notes)).toEqual(expect.arrayContaining(["permitAudienceUnknown", "permitDropZoneUnknown"]));
  const low = volumesFor(LEG, { given: { speedMps: 4, heightM: 39 } });
  expect(codesOf(low.findings)).toEqual(["permitSpeedTooLow", "permitHeightTooLow"]);
});

test("the geofence's ceiling is a margin above the show, but well under the contingency volume's top", () => {
  expect(volumesFor(LEG, { given: ANNEX }).fence.ceilingM).toBe(45);
  expect(volumesFor(LEG)).toMatchObject({ contingencyTopM: 45.78, fence: { ceilingM: 42.89 } });
});

test("the height counts from the lowest terrain under the flight", () => {
  const levels = new Uint16Array(25).fill(0xffff).fill(0, 12, 13);
  const placed = { centreCm: { x: 5000, y: 0 }, widthM: 200, bearingDeg: 0, lowM: -30, highM: 0 };
  const terrain = new HeightField({ columns: 5, rows: 5, levels }, placed);
  expect(volumesFor(LEG, { terrain }).inputs.heightM).toBe(70);
});

test("ground that falls away under the contingency volume raises the height and widens the buffer", () => {
  // It falls by 1 m for each metre to the east of the flight.
  const levels = Uint16Array.of(0xffff, 0, 0xffff, 0);
  const placed = { centreCm: { x: 5000, y: 10_000 }, widthM: 400, bearingDeg: 0, lowM: -200, highM: 0 };
  const terrain = new HeightField({ columns: 2, rows: 2, levels }, placed);
  const { inputs, bufferWidthM } = volumesFor(LEG, { terrain, given: { speedMps: 10, dimensionM: 1 } });
  expect(inputs.heightM).toBeCloseTo(40 + 1.5 + 22.1, 0);
  expect(bufferWidthM).toBeCloseTo(40 + 1.5 + 22.1 + 13.1 + 0.5, 0);
});

test("an audience area that surrounds the buffer, or lies within it, is inside", () => {
  const square = (halfCm: number) => ({
    name: "",
    pointsCm: [-1, -1, 1, 1].map((side, at) => ({ x: 5000 + side * halfCm, y: at % 3 === 0 ? -halfCm : halfCm })),
  });
  const { audience } = volumesFor(LEG, { audienceAreas: [square(10), square(100_000)] });
  expect(audience).toMatchObject(Array(2).fill({ toFlightM: 0, isInBuffer: true }));
});

test("every point of a flight lies inside its flight geography", async () => {
  const sections = anySections.filter((list) => footprintOf(showOf(list)) !== undefined);
  await fc.assert(
    fc.asyncProperty(sections, between(0, 360), between(-1e5, 1e5), async (list, turnDeg, shiftCm) => {
      const show = showOf(list);
      const motion: PlacedFlight["motion"] = { turnDeg, shiftCm: [shiftCm, -shiftCm, 500] };
      const { outlinesCm, groundM, inputs } = volumesFor(show, { motion, given: { speedMps: 10, dimensionM: 0.01 } });
      const outline = new Outline(outlinesCm.flightGeography);
      const player = movedPlayer(new CurvePlayer(show), motion);
      let beyondCm = Number.NEGATIVE_INFINITY;
      for (let step = 0; step <= 400; step++) {
        const { positionsCm: cm } = await player.sample((player.durationS * step) / 400);
        for (let at = 0; at < cm.length; at += 3) {
          const aboveCm = cm[at + 2] - (groundM + inputs.heightM) * 100 - 0.01;
          beyondCm = Math.max(beyondCm, outline.signedDistanceCm(cm[at], cm[at + 1]), aboveCm);
        }
      }
      expect(beyondCm).toBeLessThanOrEqual(0);
    }),
    { numRuns: 50 },
  );
});

test("a smooth curve's overshoot between its keys counts", () => {
  const x = [0, 10].map((timeS) => ({
    timeS,
    value: 0,
    interpolation: "smooth" as const,
    inSlope: -400,
    outSlope: 400,
  }));
  const footprint = footprintOf(showOf([{ droneId: 1, curves: { x, z: x } }]));
  expect(Math.max(...(footprint?.hullCm ?? []).map(({ x }) => x)) / 100).toBeCloseTo(10, 1);
  expect(footprint).toMatchObject({ topM: expect.closeTo(10, 6), topSpeedMps: expect.closeTo(4 * Math.SQRT2, 6) });
});

test("far north of a northern anchor, the buffer is still its width on the ellipsoid", () => {
  const { contingencyVolume, groundRiskBuffer, bufferWidthM } = volumesFor(LEG, {
    anchor: { latitude: 69, longitude: 19, altitudeM: 0 },
    motion: { turnDeg: 0, shiftCm: [900_000, 0, 0] },
    given: ANNEX,
  });
  const eastmost = ({ coordinates: [ring] }: typeof groundRiskBuffer) => ring.reduce((a, b) => (b[0] > a[0] ? b : a));
  const [[innerLon, latitude], [outerLon]] = [eastmost(contingencyVolume), eastmost(groundRiskBuffer)];
  const { s12 } = geographiclib.Geodesic.WGS84.Inverse(latitude, innerLon, latitude, outerLon);
  expect(s12).toBeGreaterThanOrEqual(bufferWidthM);
  expect(s12).toBeLessThan(bufferWidthM + 0.1);
});

test("an audience in the buffer or the drop zone is a finding", async () => {
  const conditions = { ...STILL_AIR, windMps: 12, windFromDeg: 270 };
  const dropZone = await findDropZone(new CurvePlayer(LEG), { conditions, fences: [] });
  const strip = (name: string, fromM: number, toM: number) => ({
    name,
    pointsCm: [fromM, toM, toM, fromM].map((eastM, corner) => ({ x: corner < 2 ? 4000 : 6000, y: eastM * 100 })),
  });
  const audienceAreas = [strip("Downwind", 10, 50), strip("Upwind", -50, -30), strip("Far", 300, 400)];
  const { findings, audience } = volumesFor(LEG, { audienceAreas, dropZone });
  expect(findings.map(({ code, params }) => `${code} ${params.name}`)).toEqual([
    "audienceInBuffer Downwind",
    "audienceInDropZone Downwind",
    "audienceInBuffer Upwind",
  ]);
  expect(audience[2]).toMatchObject({ toFlightM: expect.closeTo(299.5, 1), isInBuffer: false, isInDropZone: false });
  expect(volumesFor(LEG, { audienceAreas }).audience[0].isInDropZone).toBeNull();
});
