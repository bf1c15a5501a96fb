import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { useFolder } from "#kit/fixtures.ts";
import { Program } from "#kit/program.ts";

const folder = await useFolder();
const importing = (...specifiers) => specifiers.map((specifier) => `import type { A } from "${specifier}";`).join("\n");

test.for([
  ["a lower layer", { "lib/model/a.ts": importing("#core/a.ts") }, ""],
  ["a higher layer", { "lib/core/a.ts": importing("#model/a.ts") }, "which lib/core may not"],
  ["another service", { "services/a/a.ts": 'await import("../b/b.ts");' }, "which services/a may not"],
  ["another feature", { "viewer/features/a/a.ts": importing("../b/b.ts") }, "which viewer/features/a may not"],
  ["a far file", { "cli/a/b/c/d.ts": importing("../../../e.ts") }, "Use one of the # imports"],
  ["a circle of files", { "cli/a.ts": importing("./b.ts"), "cli/b.ts": 'export * from "./a.ts";' }, "A circle"],
  ["a circle of folders", { "cli/a/a.ts": importing("../b/b.ts"), "cli/b/c.ts": importing("../a/d.ts") }, "A circle"],
  ["its own parent", { "cli/a.ts": importing("./b/b.ts"), "cli/b/b.ts": importing("../c.ts") }, "A circle"],
])("the linter judges an import of %s", async ([name, files, fault]) => {
  const root = join(folder, name);
  for (const top of ["lib", "client", "services", "cli", "viewer"]) await mkdir(join(root, top), { recursive: true });
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFile(join(root, path), text);
  }
  const linter = new Program(process.execPath, ["scripts/check-imports.js", root]);
  expect([await linter.exited, linter.stderr]).toEqual(fault ? [1, expect.stringContaining(fault)] : [0, ""]);
});
