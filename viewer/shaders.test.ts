import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

// On triangles they hang Safari's GPU process on some iPads. Points gain nothing by them, and share code with meshes.
test("no shader has a flat varying", () => {
  const sources = readdirSync(import.meta.dirname, { recursive: true, encoding: "utf8" })
    .filter((name) => /(?<!\.test)\.(tsx?|glsl)$/.test(name))
    .map((name) => ({ name, text: readFileSync(join(import.meta.dirname, name), "utf8") }));
  expect(sources.filter(({ text }) => text.includes("varying ")).length).toBeGreaterThan(10);
  const flat = /\bflat\s+(centroid\s+)?(varying|in|out)\s+(\w+p\s+)?(float|u?int|[iu]?vec\d|mat\d)/;
  expect(sources.filter(({ text }) => flat.test(text)).map(({ name }) => name)).toEqual([]);
});
