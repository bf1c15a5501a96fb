import { POSITION_STALE_MS } from "#contract/stream/frame.ts";
import type { Scheme } from "#session/settings/settings.ts";

export type CodedScheme = Exclude<Scheme, "led">;

/** The outline around a drone in trouble, so that colour is not the only signal. The shader has the same numbers. */
export const SIGN = { none: 0, diamond: 1, square: 2 };

interface Tone {
  rgb: readonly [number, number, number];
  sign: number;
}

export const TONES = {
  best: { rgb: [70, 240, 180], sign: SIGN.none },
  good: { rgb: [60, 150, 255], sign: SIGN.none },
  fair: { rgb: [150, 100, 235], sign: SIGN.none },
  warning: { rgb: [255, 184, 64], sign: SIGN.diamond },
  error: { rgb: [255, 56, 56], sign: SIGN.square },
  unknown: { rgb: [104, 110, 122], sign: SIGN.none },
} satisfies Record<string, Tone>;

export type ToneName = keyof typeof TONES;

/** The values from `from` up to, but not including, `below`. */
export interface Band {
  from: number;
  below: number;
  tone: ToneName;
}

/** For a scheme that goes by a verdict. Its value is the place of the verdict's tone. */
function ranked(...tones: ToneName[]): Band[] {
  return tones.map((tone, rank) => ({ from: rank, below: rank + 1, tone }));
}

/**
 * The other values are MAVLink's fix type, the position's age in milliseconds, and deviation as a multiple of its
 * threshold. Best first.
 */
export const BANDS: Record<CodedScheme, readonly Band[]> = {
  battery: ranked("best", "good", "warning", "error"),
  health: ranked("best", "warning", "error"),
  fix: [
    { from: 6, below: 9, tone: "best" },
    { from: 5, below: 6, tone: "good" },
    { from: 3, below: 5, tone: "fair" },
    { from: 2, below: 3, tone: "warning" },
    { from: 0, below: 2, tone: "error" },
  ],
  age: [
    { from: 0, below: 1000, tone: "best" },
    { from: 1000, below: POSITION_STALE_MS, tone: "good" },
    { from: POSITION_STALE_MS, below: Infinity, tone: "warning" },
  ],
  deviation: [
    { from: 0, below: 0.5, tone: "best" },
    { from: 0.5, below: 1, tone: "good" },
    { from: 1, below: 2, tone: "warning" },
    { from: 2, below: Infinity, tone: "error" },
  ],
};

/** A value in no band is unknown, and gets the index after the last. */
export function bandIndexOf(bands: readonly Band[], value: number): number {
  let index = 0;
  while (index < bands.length && !(value >= bands[index].from && value < bands[index].below)) index++;
  return index;
}

export function toneOf(scheme: CodedScheme, value: number): ToneName {
  return BANDS[scheme].at(bandIndexOf(BANDS[scheme], value))?.tone ?? "unknown";
}
