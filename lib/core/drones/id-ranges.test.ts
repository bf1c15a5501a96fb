import { expect, test } from "vitest";
import { parseIdRanges } from "./id-ranges.ts";

test("ids and ranges come out ascending and once each, however they are typed", () => {
  expect([...parseIdRanges(" 9, 5 - 7,6，65535,")]).toEqual([5, 6, 7, 9, 65_535]);
});

test.each(["1、5～7", "１，５－７", "1；5——7", "1\u30005至7", "1 5 ~ 7", "1\n5–7", "1; 5〜7"])(
  "%j reads as 1,5-7",
  (text) => {
    expect([...parseIdRanges(text)]).toEqual([1, 5, 6, 7]);
  },
);

test.each([
  ["5-", /neither/],
  ["1,x", /"x" is neither/],
  ["-3", /neither/],
  ["9-5", /Write it as 5-9/],
  ["0-65536", /65536 is too high/],
])("%s is refused with its cause", (text, cause) => {
  expect(() => parseIdRanges(text)).toThrow(cause);
});
