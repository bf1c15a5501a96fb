// Every thread and process loads its own copy of the code, and Node spends far longer on finding a thousand small
// modules than on running them. So the command, the services and the threads' entry files are bundled.
// Nothing is minified: a stack trace keeps its function names.
// The package ships only what is made here, and the viewer: `files` in package.json must match each entry.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, relative, sep } from "node:path";
import { build } from "rolldown";
import { licenceNotices } from "./licence-notices.js";
import { ROOT, runTool } from "./run.js";

/** These only define what they export, so a bundle that uses none of it need not build their schemas. */
const DECLARING_MODULES = /[\\/](proto[\\/]generated|lib[\\/]contract)[\\/].*\.ts$/;

/** @type {(path: string) => string} */
const nameOf = (path) => relative(ROOT, path).replaceAll(sep, "/").replace(/\.ts$/, "");

/** @type {(...folders: string[]) => string[]} */
const sourcesIn = (...folders) =>
  folders
    .map((folder) => join(ROOT, folder))
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).map((file) => join(folder, file)))
    .filter((path) => path.endsWith(".ts") && !path.endsWith(".test.ts"));

/**
 * Threads and the viewer are found from a module's place in the tree, so it keeps that URL in whichever chunk it lands.
 * @type {import("rolldown").Plugin}
 */
const keepModuleUrls = {
  name: "keep-module-urls",
  transform: {
    filter: { id: /\.ts$/, code: "import.meta.url" },
    handler: (code, path) => code.replaceAll("import.meta.url", `MODULE_URL("${nameOf(path)}.js")`),
  },
  renderChunk(code, { fileName }) {
    const toDist = "../".repeat(fileName.split("/").length - 1);
    return code.replace(/MODULE_URL\("(.+?)"\)/g, `new URL("${toDist}$1", import.meta.url).href`);
  },
};

/**
 * Rapier carries its WebAssembly as text, and decoding that would stop the simulator's drones. A file loads meanwhile.
 * @type {import("rolldown").Plugin}
 */
const rapierAsFile = {
  name: "rapier-as-file",
  transform: {
    filter: { id: /rapier\.mjs$/ },
    handler(code) {
      const [decoding, base64] = /[\w$]+\.toByteArray\("([^"]+)"\)\.buffer/.exec(code) ?? [];
      if (!decoding) throw new Error("Rapier no longer embeds its WebAssembly as it did. Adapt rapierAsFile.");
      this.emitFile({ type: "asset", fileName: "chunks/rapier.wasm", source: Buffer.from(base64, "base64") });
      const reading = 'import("node:fs/promises").then((fs) => fs.readFile(new URL("rapier.wasm", import.meta.url)))';
      return code.replace(decoding, reading);
    },
  },
};

const DETECTOR_FILE = "chunks/jschardet.cjs";

/**
 * The detector of encodings is half the code of a thread that reads files, and only a text that is not ASCII needs it.
 * Its callers cannot wait for an `import()`, so they share one copy, which is required at the first call.
 * @type {import("rolldown").Plugin}
 */
const detectorOnDemand = {
  name: "detector-on-demand",
  resolveId: { filter: { id: /^jschardet$/ }, handler: () => "detector-on-demand" },
  load: {
    filter: { id: /^detector-on-demand$/ },
    handler: () => `
      import { createRequire } from "node:module";
      const load = () => createRequire(MODULE_URL("${DETECTOR_FILE}"))("./${basename(DETECTOR_FILE)}");
      export const chardet = { detect: (...args) => load().chardet.detect(...args) };`,
  },
};

// The benchmarks and the examples run from a clone, so their modules keep their places and their libraries stay outside.
await build({
  input: sourcesIn("bench", "examples"),
  cwd: ROOT,
  platform: "node",
  external: (specifier) => /^[@a-z](?!:[\\/])/i.test(specifier),
  output: {
    ...{ dir: join(ROOT, "dist"), preserveModules: true, preserveModulesRoot: ROOT },
    // `dist/viewer` is the built console, which is emptied and served.
    entryFileNames: ({ name }) => `${name.replace(/^viewer\//, "bench/viewer-modules/")}.js`,
  },
});

await build({
  input: "jschardet",
  cwd: ROOT,
  platform: "node",
  plugins: [licenceNotices],
  output: { dir: join(ROOT, "dist"), entryFileNames: DETECTOR_FILE, format: "cjs", exports: "named" },
});

const ENTRIES = /^cli\/main$|\/host-entry$|^services\/[^/]+\/entry$|-thread$/;

// Chunks are cut by who shares them. Built together, the entries would each load up to a hundred, with code of the
// others, and most threads would take longer to load than to do their one task.
for (const path of sourcesIn("cli", "lib", "services").filter((path) => ENTRIES.test(nameOf(path)))) {
  await build({
    input: { [nameOf(path)]: path },
    cwd: ROOT,
    platform: "node",
    // Each looks for its WebAssembly beside its own file.
    external: ["@foxglove/wasm-zstd", "node-sqlite3-wasm", /^@jsquash\/webp/],
    preserveEntrySignatures: "allow-extension",
    // A library that one entry loads late may be one that another needs at once.
    checks: { ineffectiveDynamicImport: false },
    treeshake: { moduleSideEffects: [{ test: DECLARING_MODULES, sideEffects: false }] },
    plugins: [keepModuleUrls, rapierAsFile, detectorOnDemand, licenceNotices],
    output: { dir: join(ROOT, "dist"), chunkFileNames: "chunks/[name]-[hash].js", comments: { jsdoc: false } },
  });
}

// What programs import. Its libraries stay outside, so that a program's own bundler picks their builds for a browser.
await build({
  input: { client: "client/index.ts", proto: "proto/index.ts" },
  cwd: ROOT,
  platform: "neutral",
  external: [/^@bufbuild\/protobuf/, "ws", "zod"],
  output: {
    dir: join(ROOT, "dist", "exports"),
    chunkFileNames: "[name].js",
    cleanDir: true,
  },
});
runTool("typescript", "--project", "tsconfig.exports.json", "--noCheck");
// The declarations keep their # imports, and lie in a tree like the source's. TypeScript takes an import
// map's `.ts` targets literally, so these name the `.d.ts` files.
const { type, imports } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
const declared = Object.entries(imports).map(([alias, path]) => [
  alias.replace("*", "*.ts"),
  path.replace(/(\.ts)?$/, ".d.ts"),
]);
const manifest = { type, imports: Object.fromEntries(declared) };
writeFileSync(join(ROOT, "dist", "types", "package.json"), JSON.stringify(manifest));
