import fc from "fast-check";
import { expect, test } from "vitest";
import { LineSplitter } from "./lines.ts";

test("lines come out whole wherever the stream is cut, and a long one is reported once", () => {
  const lines = fc.array(fc.string({ unit: fc.constantFrom("a", "灯"), maxLength: 12 }));
  fc.assert(
    fc.property(lines, fc.integer({ min: 1, max: 30 }), (sent, size) => {
      const bytes = Buffer.from(sent.map((line) => `${line}\n`).join(""));
      const splitter = new LineSplitter(16);
      const read = [];
      for (let at = 0; at < bytes.length; at += size) read.push(...splitter.split(bytes.subarray(at, at + size)));
      expect(read).toEqual(sent.map((line) => (Buffer.byteLength(line) > 16 ? undefined : line)));
    }),
  );
});

test("nothing is kept of a line that never ends", () => {
  const splitter = new LineSplitter(1000);
  const read = Array.from({ length: 100 }, () => [...splitter.split(Buffer.alloc(300, "x"))]).flat();
  expect([read, splitter.isInLine]).toEqual([[undefined], false]);
});
