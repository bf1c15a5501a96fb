import type { GpsTrack } from "./track.ts";

/** One point as a file gives it. NaN is what the file leaves out. */
export interface Fix {
  latitude: number;
  longitude: number;
  altitudeM: number;
  /** From any start. */
  timeS: number;
  /** Unset in JSON. */
  line: number | undefined;
}

export interface RawTrack {
  name: string;
  fixes: Fix[];
  altitudeBase: GpsTrack["altitudeBase"];
  warnings: string[];
}

/** What every format's reader gives. */
export interface TrackFile {
  tracks: RawTrack[];
  /** Lone points. */
  places: Array<Fix & { name: string }>;
  warnings: string[];
}

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d{1,2})?$/i;

export const CUT_SHORT = "The file is cut short. It was read up to its last whole point.";

/** For messages: `1 point`, `2,000 points`. */
export function pointsText(count: number): string {
  return `${count.toLocaleString("en")} ${count === 1 ? "point" : "points"}`;
}

/** NaN for an empty text, and unset for one that is no number. Some programs write their country's decimal comma. */
export function decimalOf(text: string): number | undefined {
  if (DECIMAL.test(text)) return Number(text);
  if (text === "" || /^(nan|null|n\/a|#n\/a|none|-+)$/i.test(text)) return Number.NaN;
  const plain = text.replace(",", ".").replace("\u2212", "-");
  return DECIMAL.test(plain) ? Number(plain) : undefined;
}
