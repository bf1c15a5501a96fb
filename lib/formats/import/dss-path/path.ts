// Drone Show Software's PATH has no header.
// A record is six little-endian int16: x, y, z in centimetres, then red, green, blue.

import { vendorMessages } from "#contract/messages/vendor-import.ts";
import { ImportError } from "#formats/files/import-error.ts";
import { FIRST_LED, LED_MAX } from "#model/curves/segment.ts";
import { droneFileFormat, frameRateHz, STAGE_SIGNS } from "../show-builder/drone-files.ts";
import { addSamples } from "../show-builder/sampled-curve.ts";
import type { AddKeys } from "../show-builder/show-format.ts";

const RECORD_BYTES = 12;
const COLOR_AT = 6;
const TEXT_SHARE = 0.9;
const USUAL_RATE_HZ = 4;

export const dssPath = droneFileFormat("Drone Show Software PATH", looksLikePath, (builder) => {
  const rateHz = frameRateHz(builder, USUAL_RATE_HZ);
  return (bytes, { name }) => parsePath(bytes, name, rateHz);
});

function looksLikePath(head: Uint8Array): boolean {
  // A failed copy is all zeros, which would otherwise be valid records.
  return (
    head.length >= RECORD_BYTES &&
    head.some((byte) => byte !== 0) &&
    firstBadColor(head) === undefined &&
    !isUtf16Text(head)
  );
}

function parsePath(bytes: Uint8Array, entry: string, rateHz: number): AddKeys {
  const count = bytes.length / RECORD_BYTES;
  if (count === 0 || !Number.isInteger(count)) {
    throw new ImportError(entry, vendorMessages.pathCutShort({ bytes: bytes.length, recordBytes: RECORD_BYTES }));
  }
  const bad = firstBadColor(bytes);
  if (bad !== undefined) {
    throw new ImportError(entry, vendorMessages.pathColorOutOfRange({ record: bad + 1, most: LED_MAX }));
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const timeSAt = (record: number): number => record / rateHz;
  const word = (record: number, at: number): number => view.getInt16(record * RECORD_BYTES + at, true);
  return (keys) => {
    for (const [axis, sign] of STAGE_SIGNS.entries()) {
      addSamples(keys, axis, count, timeSAt, (record) => sign * word(record, axis * 2));
    }
    for (let channel = 0; channel < 3; channel++) {
      addSamples(keys, FIRST_LED + channel, count, timeSAt, (record) => word(record, COLOR_AT + channel * 2));
    }
  };
}

function firstBadColor(bytes: Uint8Array): number | undefined {
  for (let at = 0; at + RECORD_BYTES <= bytes.length; at += RECORD_BYTES) {
    if (bytes[at + COLOR_AT + 1] | bytes[at + COLOR_AT + 3] | bytes[at + COLOR_AT + 5]) return at / RECORD_BYTES;
  }
  return undefined;
}

/** UTF-16 text also has 16-bit words below 256, but nearly all are printable, and none is 0. */
function isUtf16Text(head: Uint8Array): boolean {
  let printable = 0;
  for (let at = 0; at + 1 < head.length; at += 2) {
    const word = head[at] | (head[at + 1] << 8);
    if (word === 0) return false;
    if (/[\t\n\r -~\ufeff]/.test(String.fromCharCode(word))) printable++;
  }
  return printable >= (head.length / 2) * TEXT_SHARE;
}
