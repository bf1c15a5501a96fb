import type { Key } from "#contract/api/editing-schemas.ts";
import type { CurveName } from "#contract/limits/show-limits.ts";
import { indexFrom } from "#model/curves/key-change.ts";
import { slopeAt } from "#model/curves/keys.ts";

export type Side = "inSlope" | "outSlope";

export interface Slope {
  side: Side;
  /** In the curve's unit a second. */
  slope: number;
  isGiven: boolean;
}

/** Those of a key's slopes that shape the curve: it has one for each smooth segment beside it. */
export function slopesOf(curve: CurveName, keys: readonly Key[], key: Key): Slope[] {
  const index = indexFrom(keys, key.timeS);
  const segments = [["inSlope", index - 1] as const, ["outSlope", index] as const];
  return segments
    .filter(([, from]) => keys[from]?.interpolation === "smooth" && from + 1 < keys.length)
    .map(([side, from]) => ({
      side,
      slope: key[side] ?? slopeAt(curve, keys, from, key.timeS),
      isGiven: key[side] !== undefined,
    }));
}

/** The curve, with these sides of a key at one slope, or automatic if there is none. */
export function withSlope(keys: readonly Key[], key: Key, sides: Side[], slope: number | undefined): Key[] {
  const changed = { ...key };
  for (const side of sides) {
    if (slope === undefined) delete changed[side];
    else changed[side] = slope;
  }
  return keys.with(indexFrom(keys, key.timeS), changed);
}
