import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";

const VIEWER = new URL("../../dist/viewer/", import.meta.url);
/** Gzipped. One static import of a heavy library, or of a few panels, exceeds it. */
const BUDGET_BYTES = 530_000;

test("the console's first load stays within its budget", () => {
  const page = readFileSync(new URL("index.html", VIEWER), "utf8");
  const paths = page.match(/assets\/[^"]+/g) ?? expect.unreachable();
  const sizes = paths.map((path) => gzipSync(readFileSync(new URL(path, VIEWER))).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(BUDGET_BYTES);
  expect(paths.length).toBeLessThan(12);
});
