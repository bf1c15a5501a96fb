import fc from "fast-check";
import { expect, test } from "vitest";
import { fileNameFor } from "./file-name.ts";

test.each([
  ["新年 Finale v1.2", "新年 Finale v1.2.mp4"],
  ["../../a\\b: <c>?", "a b c.mp4"],
  ["show\u202Eexe.\n", "show exe.mp4"],
  ["NUL.old", "_NUL.old.mp4"],
  [" ... ", "swarmstage.mp4"],
])("a show called %j is saved as %j", (title, name) => {
  expect(fileNameFor(title, "mp4")).toBe(name);
});

test("any title gives a visible name that fits a file system", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary", maxLength: 300, size: "max" }), (title) => {
      const name = fileNameFor(title, "webm");
      expect(name).toMatch(/^[^. ][^\p{C}/\\:]*\.webm$/u);
      expect(Buffer.byteLength(name)).toBeLessThanOrEqual(255);
    }),
  );
});
