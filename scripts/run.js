// The scripts in this folder run before anything is installed, on every platform, so they use only Node itself.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { constants, setPriority } from "node:os";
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
  runNode(npmPath(), args);
}

/**
 * Starts an npm script at the lowest priority, so that it takes only the time that the cores have to spare.
 * @param {string} script
 * @returns {Promise<boolean>} Whether it succeeded.
 */
export async function runInSpareTime(script) {
  const child = spawn(process.execPath, [npmPath(), "run", "--silent", script], { cwd: ROOT, stdio: "inherit" });
  if (child.pid) setPriority(child.pid, constants.priority.PRIORITY_LOW);
  const [status] = await once(child, "exit");
  return status === 0;
}

/** @returns {string} */
function npmPath() {
  return process.env.npm_execpath ?? fail("This script needs npm. Run it as npm start or npm test.");
}
