import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJsonFile } from "./parse-json.ts";

test.each([
  ['{"a":1,\n"夜\\n":2\n"b":3}', 3, '"\\"" does not belong there'],
  ['{"a":[1,\r\n2,\r\n]}', 3, '"]" does not belong there'],
  ['{\n"a":NaN}', 2, '"N" does not belong there'],
  ['{"a":"one\ntwo"}', 1, '"\\n" does not belong there'],
  ["[1]\n，", 2, '"，" does not belong there'],
  ['{"a":\n[1', 2, "it ends too soon"],
  [`[${'"filler",\n'.repeat(20_000)}oops]`, 20_001, '"o" does not belong there'],
])("syntax error %# is refused with its line", (text, line, fault) => {
  expect(() => parseJsonFile(text, "a.json")).toThrow(`a.json, line ${line}: It is not valid JSON (${fault}).`);
});

test("a stray character is found on its own line, wherever it is put", () => {
  const property = fc.property(fc.jsonValue(), fc.nat(), (value, seed) => {
    const lines = JSON.stringify(value, null, 1).split("\n");
    const index = seed % lines.length;
    const text = lines.with(index, `?${lines[index]}`).join("\n");
    expect(() => parseJsonFile(text, "a")).toThrow(`a, line ${index + 1}: `);
  });
  fc.assert(property);
});
