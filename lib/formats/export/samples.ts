// What the sampled formats have in common.
import type { PyroEffect } from "#contract/api/pyro-schemas.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";
import { LED_MAX } from "#model/curves/segment.ts";

const CHUNK_CHARACTERS = 65_536;

/** Every period from 0, and then the show's end if that falls between two. */
export function sampleTimesS(durationS: number, rateHz: number): Float64Array {
  // An end that is a rounding error past a period gets no sample of its own.
  const periods = Math.max(0, Math.ceil(durationS * rateHz - 1e-6));
  return Float64Array.from({ length: periods + 1 }, (_, period) => Math.min(period / rateHz, durationS));
}

/** Red, green or blue, dimmed by the brightness, for which these formats have no place. */
export function litChannel(colors: Uint8Array, sample: number, channel: number): number {
  return Math.round((colors[sample * 4 + channel] * colors[sample * 4 + 3]) / LED_MAX);
}

/** Joins small texts into chunks, to save writes. */
export function* inChunks(texts: Iterable<string>): Generator<Uint8Array> {
  let chunk = "";
  for (const text of texts) {
    chunk += text;
    if (chunk.length < CHUNK_CHARACTERS) continue;
    yield Buffer.from(chunk);
    chunk = "";
  }
  if (chunk !== "") yield Buffer.from(chunk);
}

/** A show as an exporter sees it: placed, and one drone at a time. */
export interface ExportableShow {
  name: string;
  cues: CurveShow["cues"];
  durationS: number;
  /** Ascending by id. */
  drones: Array<{ id: number; name: string | undefined; effects?: PyroEffect[] | undefined }>;
  /** One of `drones`, by its index, at ascending times. */
  sample(index: number, timesS: Float64Array): Promise<Samples>;
}

/** For each time: x, y, z; yaw; and red, green, blue, brightness. */
export type Samples = { positionsCm: Float32Array; yawsDeg: Float32Array; colors: Uint8Array };
