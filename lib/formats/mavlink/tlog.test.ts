import fc from "fast-check";
import { expect, test } from "vitest";
import { heartbeat, mavlinkFrame, tlogRecord } from "#kit/mavlink.ts";
import { looksLikeTlog, TlogReader } from "./tlog.ts";

/** Full of start bytes. */
const START_US = 0x5fd_fefd_fe00;
const frames = Array.from({ length: 40 }, (_, sequence) =>
  sequence % 3
    ? mavlinkFrame({ sequence }, 99, 0, Buffer.alloc(30, 7))
    : heartbeat({ sequence, version: 1 + (sequence % 2), signed: sequence % 2 === 1 }),
);
const records = frames.map((frame, index) => tlogRecord(START_US + index, frame));

function readLog(bytes, pieceBytes = 4096) {
  const reader = new TlogReader();
  const read = [];
  for (let at = 0; at < bytes.length; at += pieceBytes) read.push(...reader.push(bytes.subarray(at, at + pieceBytes)));
  read.push(...reader.end());
  return { ...reader, read: read.map(({ timeUs, frame }) => tlogRecord(timeUs, frame)) };
}

test("every record is read, however the file is cut into pieces", () => {
  const property = fc.property(fc.integer({ min: 1, max: 700 }), (pieceBytes) => {
    expect(readLog(Buffer.concat(records), pieceBytes)).toMatchObject({ read: records, skippedBytes: 0 });
  });
  fc.assert(property, { numRuns: 25 });
});

test("a bad checksum, stray bytes and a cut last record cost nothing else", () => {
  const damaged = Buffer.from(records[3]).fill(0x55, 19, 20);
  const log = [...records.slice(0, 3), damaged, Buffer.alloc(5), ...records.slice(4), records[0].subarray(0, 14)];
  expect(readLog(Buffer.concat(log))).toMatchObject({ read: records.toSpliced(3, 1), badRecords: 1, skippedBytes: 19 });
});

test("any bytes are read without throwing, and are not taken for a log", () => {
  const bytes = fc.array(fc.oneof(fc.nat(255), fc.constantFrom(0xfd, 0xfe, 0, 1)), { maxLength: 900, size: "max" });
  fc.assert(fc.property(bytes, (values) => !looksLikeTlog(Buffer.from(values))));
});

test("a log is recognised even with a damaged start, and a raw stream is not", () => {
  const log = Buffer.concat(records);
  expect([log, log.subarray(3), records[0], Buffer.concat(frames)].map(looksLikeTlog)).toEqual([
    true,
    true,
    true,
    false,
  ]);
});
