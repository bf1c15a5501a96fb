import fc from "fast-check";
import { expect, test } from "vitest";
import { frameLengthS, TIMECODE_RATES } from "#core/time/timecode.ts";
import { labelsFrom, quarterFrames } from "#kit/timecode.ts";
import { MtcReader } from "./mtc-reader.ts";

function read(messages, atMsOf = (index) => index * 10) {
  const reader = new MtcReader();
  return messages.flatMap((message, index) => reader.push(Uint8Array.from(message), atMsOf(index)) ?? []);
}
const runsAt = (...frames) => frames.flatMap((frame) => quarterFrames(labelsFrom(frame, 1, 25)[0]));
const framesOf = (readings) => readings.map(({ timeS }) => Math.round(timeS * 25 - 1.75));

test("the last piece of 01:02:03:04 comes 1.75 frames after that time", () => {
  const bytes = [0x02, 0x10, 0x23, 0x30, 0x42, 0x50, 0x61, 0x72, 0x04, 0x10, 0x23, 0x30, 0x42, 0x50, 0x61, 0x72];
  expect(read(bytes.map((byte) => [0xf1, byte]))).toEqual([
    { timeS: expect.closeTo(3723 + 5.75 / 25, 6), rate: 25, motion: "running", atMs: 150 },
  ]);
});

test.each(TIMECODE_RATES)("%s fps is read either way, from whichever piece is heard first", (rate) => {
  const frameS = frameLengthS(rate);
  const isRead = (frame, direction, missed) => {
    const runs = labelsFrom(frame, 6, rate, 2 * direction).map(quarterFrames);
    const messages = runs.flatMap((run) => (direction > 0 ? run : run.toReversed())).slice(missed);
    const readings = read(messages, (index) => (index + missed) * frameS * 250);
    expect(readings).toHaveLength(missed > 0 ? 4 : 5);
    for (const { timeS, atMs, ...rest } of readings) {
      expect(rest).toEqual({ rate, motion: direction > 0 ? "running" : "winding" });
      expect(timeS).toBeCloseTo(frame * frameS + (direction * atMs) / 1000, 6);
    }
  };
  const frames = fc.oneof(fc.integer({ min: 20, max: 2_000_000 }), fc.constant(1796));
  fc.assert(fc.property(frames, fc.constantFrom(1, -1), fc.nat(7), isRead), { seed: 12 });
});

test("a wrong run is dropped, and a jump is believed at its second run", () => {
  expect(framesOf(read(runsAt(0, 2, 1504, 6, 8, 500, 502)))).toEqual([2, 8, 502]);
});

test("a lost piece or a pause spoils its run, and other messages do not", () => {
  const messages = runsAt(0, 2, 4, 6, 8);
  expect(framesOf(read(messages.toSpliced(19, 1)))).toEqual([2, 8]);
  expect(framesOf(read(messages, (index) => index * 10 + (index > 19 ? 500 : 0)))).toEqual([2, 8]);
  expect(framesOf(read(messages.toSpliced(19, 0, [0xf8], [0x90, 60, 100], [0xf1], [])))).toEqual([2, 4, 6, 8]);
});

test("a full frame parks at once with no lag, unless it is out of range or cut short", () => {
  const full = [0xf0, 0x7f, 0x7f, 1, 1, 0x21, 2, 3, 4, 0xf7];
  expect(read([full, full.with(8, 25), full.with(4, 2), full.slice(0, 9)])).toEqual([
    { timeS: 3723.16, rate: 25, motion: "parked", atMs: 0 },
  ]);
});
