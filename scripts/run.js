// The scripts in this folder run before anything is installed, on every platform, so they use only Node itself.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

/**
 * Runs a JavaScript file in the project's root, and exits if it fails.
 * @param {string} file
 * @param {string[]} args
 * @returns {void}
 */
export function runNode(file, args) {
  const { status } = spawnSync(process.execPath, [file, ...args], { cwd: ROOT, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * Runs an installed package's command. `node_modules/.bin` would need a shell on Windows.
 * @param {string} packageName
 * @param {string[]} args
 * @returns {void}
 */
export function runTool(packageName, ...args) {
  const folder = join(ROOT, "node_modules", packageName);
  /** @type {{ bin: Record<string, string> }} */
  const { bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  runNode(join(folder, Object.values(bin)[0]), args);
}

/**
 * @param {string[]} args
 * @returns {void}
 */
export function runNpm(...args) {
  runNode(process.env.npm_execpath ?? fail("This script needs npm. Run it as npm start or npm test."), args);
}
