import { expect, test } from "vitest";
import * as words from "./api-enums.ts";

const ENUMS = Object.entries(words).filter(([, value]) => typeof value === "object" && "fromWire" in value);

test.each(ENUMS)("%s reads its own values, and any other as unknown", (_, list) => {
  const { all } = list;
  const read = (value: number) => list.fromWire(value);
  expect(all.map((_word, index) => read(index + 1))).toEqual(all);
  expect([0, -1, all.length + 1, 255].map(read)).toEqual(Array(4).fill("unknown"));
});

test("a problem of an unknown severity is an error", () => {
  expect([0, 1, 2, 9].map(words.severityFromWire)).toEqual(["error", "info", "warning", "error"]);
});
