import fc from "fast-check";
import { expect, test } from "vitest";
import { readArtTimecode, writeArtTimecode } from "#formats/art-net/art-timecode.ts";
import { formatTimecode, frameLengthS, parseTimecode, secondsOf, TIMECODE_RATES, timecodeAt } from "./timecode.ts";

const PACKET = Buffer.from("4172742d4e6574000097000e00000b1e140a03", "hex");

test("a packet is read and written byte for byte", () => {
  const timecode = { hours: 10, minutes: 20, seconds: 30, frames: 11, rate: 30 } as const;
  expect(readArtTimecode(PACKET)).toEqual({ streamId: 0, timecode });
  expect(Buffer.from(writeArtTimecode(timecode))).toEqual(PACKET);
  expect(readArtTimecode(Buffer.concat([PACKET, Buffer.of(0)]))).toBeDefined();
  expect(readArtTimecode(PACKET.subarray(0, 18))).toBeUndefined();
});

test.each([
  ["another opcode", 9, 0x50],
  ["an old version", 11, 13],
  ["a frame beyond the rate", 14, 30],
  ["hour 24", 17, 24],
  ["an unknown rate", 18, 4],
])("a packet with %s is no timecode", (_, at, byte) => {
  expect(readArtTimecode(PACKET.with(at, byte))).toBeUndefined();
});

test("drop-frame skips two labels in each minute but every tenth", () => {
  const labelOf = (frame) => formatTimecode(timecodeAt((frame * 1001) / 30_000, 29.97));
  expect([1799, 1800, 17_981, 17_982, 107_892, -1].map(labelOf).join(" ")).toBe(
    "00:00:59;29 00:01:00;02 00:09:59;29 00:10:00;00 01:00:00;00 23:59:59;29",
  );
});

test("every frame's label leads back to its time", () => {
  fc.assert(
    fc.property(fc.constantFrom(...TIMECODE_RATES), fc.nat(24 * 86_400 - 1), (rate, frame) => {
      const timeS = frame * frameLengthS(rate);
      expect(secondsOf(parseTimecode(formatTimecode(timecodeAt(timeS, rate)), rate))).toBeCloseTo(timeS, 6);
    }),
  );
});

test("typed timecode may be short, full-width or drop-frame, but not out of range", () => {
  const read = (text) => parseTimecode(text, 25) && formatTimecode(parseTimecode(text, 25));
  expect([" 1:00:00 ", "０１：００：００：１２", "00:01:00;00"].map(read)).toEqual([
    "01:00:00:00",
    "01:00:00:12",
    "00:01:00;02",
  ]);
  expect(["", "3600", "24:00:00:00", "01:00:00:25"].filter(read)).toEqual([]);
});
