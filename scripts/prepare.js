import { createHash } from "node:crypto";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fail, ROOT, runNode, runNpm, runTool } from "./run.js";

const SOURCES = ["bench", "cli", "client", "examples", "lib", "proto/swarmstage", "services", "test/kit", "viewer"];
const SETTINGS = [
  "package.json",
  "package-lock.json",
  "buf.gen.yaml",
  "tsconfig.json",
  "tsconfig.base.json",
  "tsconfig.exports.json",
  "proto/index.ts",
  "scripts/bundle.js",
  "scripts/licence-notices.js",
];
const STAMP = join(ROOT, "dist", ".stamp");

/**
 * Installs the locked dependencies unless they are there, so that a second start needs no network.
 * @returns {void}
 */
export function install() {
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19))
    fail(`This is Node ${process.versions.node}. Install 20.19 or newer.`);

  /** @type {{ packages: Record<string, { version: string, optional?: boolean }> }} */
  const { packages } = JSON.parse(readFileSync(join(ROOT, "package-lock.json"), "utf8"));
  const isInstalled = Object.entries(packages).every(([folder, { version, optional }]) => {
    const manifest = join(ROOT, folder, "package.json");
    if (optional || !existsSync(manifest)) return optional;
    // A package may write its version with a "v", which npm leaves out of the lock file.
    return JSON.parse(readFileSync(manifest, "utf8")).version.replace(/^v/, "") === version;
  });
  if (isInstalled) return;
  console.log("Installing dependencies…");
  runNpm("ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error");
}

/**
 * Builds `dist/` unless it was built from these very sources.
 * @returns {void}
 */
export function build() {
  const fingerprint = fingerprintSources();
  const isBuilt = existsSync(STAMP) && existsSync(join(ROOT, "proto", "generated"));
  if (isBuilt && readFileSync(STAMP, "utf8") === fingerprint) return;

  requireTools();
  // On standard error, since `npm pack --json` runs this and owns the standard output.
  console.error("Building…");
  rmSync(join(ROOT, "dist"), { recursive: true, force: true });
  runTool("@bufbuild/buf", "generate");
  runNode("scripts/bundle.js", []);
  runTool("vite", "build", "viewer", "--logLevel", "warn");
  chmodSync(join(ROOT, "dist", "cli", "main.js"), 0o755);
  writeFileSync(STAMP, fingerprint);
}

/**
 * Installing the tools here would not rescue a global install from git: npm links the command to its temporary clone,
 * and then deletes the clone.
 * @returns {void}
 */
function requireTools() {
  if (existsSync(join(ROOT, "node_modules", "typescript"))) return;
  const isGlobal = process.env.npm_config_global === "true" || process.env.npm_config_location === "global";
  const remedy = isGlobal
    ? "npm leaves them out of a global install from git or a folder. Make a tarball with `npm pack GIT_URL`, then run `npm install --global ./swarmstage-VERSION.tgz`."
    : "Run `npm ci --include=dev`.";
  fail(`The tools that build Swarmstage are not installed. ${remedy}`);
}

/** @returns {string} */
function fingerprintSources() {
  const files = SOURCES.filter((folder) => existsSync(join(ROOT, folder))).flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" }).map((file) => join(folder, file)),
  );
  const hash = createHash("sha256");
  for (const file of [...SETTINGS, ...files.sort()]) {
    const path = join(ROOT, file);
    if (file.endsWith(".test.ts") || !statSync(path, { throwIfNoEntry: false })?.isFile()) continue;
    hash.update(file).update(readFileSync(path));
  }
  return hash.digest("hex");
}
