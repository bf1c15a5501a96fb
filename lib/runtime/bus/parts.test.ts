import { expect, test } from "vitest";
import { PartJoiner, splitIntoParts } from "./parts.ts";

const partsOf = (id, text) => splitIntoParts(id, Buffer.from(text), 2);

test("parts of two messages that interleave are joined apart", () => {
  const [a, b] = [partsOf("a", "hello"), partsOf("b", "swarm")];
  const joiner = new PartJoiner();
  const joined = [a[0], b[0], b[1], a[1], a[2], b[2]].flatMap((part) => joiner.add(part)?.toString() ?? []);
  expect(joined).toEqual(["hello", "swarm"]);
});

test("a message that lacks a part is dropped whole", () => {
  const joiner = new PartJoiner();
  const [a, b] = [partsOf("a", "hello"), partsOf("b", "swarm")];
  expect([a[0], a[2], b[1], b[2]].map((part) => joiner.add(part))).toEqual(Array(4).fill(undefined));
});
