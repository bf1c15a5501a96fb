import fc from "fast-check";
import { expect, test } from "vitest";
import { statusText } from "#kit/mavlink.ts";
import { MavlinkFrame } from "./frame.ts";
import { CHUNK_WAIT_MS, MAX_UNFINISHED, TextAssembler } from "./text-assembler.ts";

const CHINESE = "指南针未校准，请远离金属物体后重新校准指南针，然后再次尝试解锁电机并且起飞";

function setUp() {
  const texts = [];
  const assembler = new TextAssembler((_, __, text) => texts.push(text));
  const frame = new MavlinkFrame();
  const read = (bytes, { id = 1, sender = "a", atMs = 0 } = {}) => {
    frame.read(bytes, 0);
    assembler.read(frame, id, sender, atMs);
  };
  return { assembler, read, texts };
}

function chunksOf(text, textId = 7) {
  const bytes = Buffer.from(text);
  return Array.from({ length: Math.floor(bytes.length / 50) + 1 }, (_, chunk) =>
    statusText({ text: bytes.subarray(chunk * 50, chunk * 50 + 50), textId, chunk, sequence: chunk }),
  );
}

test.each([1, 2])("a version %i text of the full 50 bytes is whole at once", (version) => {
  const { read, texts } = setUp();
  read(statusText({ text: "x".repeat(50), version }));
  expect(texts).toEqual(["x".repeat(50)]);
});

test.each([CHINESE, "y".repeat(100)])("chunks in any order, repeated over two links, give %s once", (text) => {
  const deliveries = ["a", "a", "b"].flatMap((sender) => chunksOf(text).map((bytes) => ({ bytes, sender })));
  const property = fc.property(fc.shuffledSubarray(deliveries, { minLength: deliveries.length }), (shuffled) => {
    const { assembler, read, texts } = setUp();
    for (const { bytes, sender } of shuffled) read(bytes, { sender });
    assembler.expire(CHUNK_WAIT_MS);
    expect(texts).toEqual([text]);
  });
  fc.assert(property);
});

test.each([
  [0, `…${CHINESE.slice(17)}`],
  [1, `${CHINESE.slice(0, 16)}…${CHINESE.slice(34)}`],
  [2, `${CHINESE.slice(0, 33)}…`],
])("without chunk %i the rest is given after a wait, with the gap marked", (lost, text) => {
  const { assembler, read, texts } = setUp();
  for (const bytes of chunksOf(CHINESE).toSpliced(lost, 1)) read(bytes);
  expect([assembler.expire(CHUNK_WAIT_MS - 1), assembler.expire(CHUNK_WAIT_MS), texts]).toEqual([false, true, [text]]);
});

test("texts of two drones with one id do not mix, nor do two texts under a reused id", () => {
  const { read, texts } = setUp();
  const [a, b, c] = ["a", "b", "c"].map((letter) => chunksOf(letter.repeat(60)));
  read(a[0]);
  read(b[0], { id: 2 });
  read(c[0]);
  read(b[1], { id: 2 });
  read(c[1]);
  expect(texts).toEqual([`${"a".repeat(50)}…`, "b".repeat(60), "c".repeat(60)]);
});

test("a text that is said twice counts twice, and its copies from a slow link do not", () => {
  const { read, texts } = setUp();
  for (const sequence of [1, 1, 2]) read(statusText({ text: "Low", sequence }));
  for (const sequence of [81, 82]) read(statusText({ text: "Low", sequence }), { sender: "b", atMs: 20_000 });
  expect(texts).toHaveLength(2);
  read(statusText({ text: "Low", sequence: 90 }), { sender: "b", atMs: 31_000 });
  expect(texts).toHaveLength(3);
});

test("when too many texts never end, the oldest is given up", () => {
  const { read, texts } = setUp();
  const [start] = chunksOf("z".repeat(60));
  for (let id = 0; id <= MAX_UNFINISHED; id++) read(start, { id });
  expect(texts).toEqual([`${"z".repeat(50)}…`]);
});
