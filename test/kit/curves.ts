import fc from "fast-check";
import type { Key, SectionDocument } from "#contract/api/editing-schemas.ts";
import { CURVES, type CurveName, INTERPOLATIONS } from "#contract/limits/show-limits.ts";
import { readSection } from "#formats/show-document/section-document.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";

/** A show with a track for each list of sections. */
export function showOf(...tracks: SectionDocument[][]): CurveShow {
  return {
    name: "Test",
    cues: [],
    tracks: tracks.map((sections, i) => ({ name: `T${i}`, sections: sections.map((json) => readSection(json, "T")) })),
  };
}

/** Keys from `[timeS, value, interpolation?]`. */
export function keysFrom(...rows: Array<[number, number, Key["interpolation"]?]>): Key[] {
  return rows.map(([timeS, value, interpolation]) => ({ timeS, value, ...(interpolation && { interpolation }) }));
}

/** JSON has no −0. */
export function between(min: number, max: number): fc.Arbitrary<number> {
  return fc.double({ min, max, noNaN: true }).map((value) => value + 0);
}

/** Mostly everyday times, and some so close together that a slope between them overflows. */
export const anyTimeS = fc.oneof(
  between(0, 20),
  fc.nat(2000).map((n) => n / 100),
  fc.nat(20),
);

export function anyKeys(curve: CurveName, { hasSlopes = true } = {}): fc.Arbitrary<Key[]> {
  const [min, max] = CURVES.indexOf(curve) < CURVES.indexOf("r") ? [-1000, 1000] : [0, 255];
  const slopes = hasSlopes ? { inSlope: between(-500, 500), outSlope: between(-500, 500) } : {};
  const value = fc.oneof(between(min, max), fc.integer({ min, max }));
  const key = fc.record(
    { timeS: anyTimeS, value, interpolation: fc.constantFrom(...INTERPOLATIONS), ...slopes },
    { requiredKeys: ["timeS", "value"] },
  );
  return fc.uniqueArray(key, { selector: ({ timeS }) => timeS }).map((keys) => keys.sort((a, b) => a.timeS - b.timeS));
}

export const anySections: fc.Arbitrary<SectionDocument[]> = fc.uniqueArray(
  fc.record({
    droneId: fc.nat(65_535),
    curves: fc.record(Object.fromEntries(CURVES.map((curve) => [curve, anyKeys(curve)])), { requiredKeys: [] }),
  }),
  { selector: ({ droneId }) => droneId, maxLength: 4 },
);
