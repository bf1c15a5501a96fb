// Preloaded with `--import`, this makes Linux refuse what libuv refuses on Windows, with a virus scanner at work.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { resolve } from "node:path";

const { promises } = fs;
const { open, rename, rm } = promises;
/** How often the scanner is in the way of each rename, and each removal that does not retry. */
const SCANS = 2;
const tries = new Map();

function refusal(code, syscall, path) {
  return Object.assign(new Error(`${code}: refused as on Windows, ${syscall} '${path}'`), { code, syscall, errno: -1 });
}

function isScanned(path) {
  const count = (tries.get(path) ?? 0) + 1;
  tries.set(path, count % (SCANS + 1));
  return count <= SCANS && fs.existsSync(path);
}

/** Of every thread of this process. */
function openPaths() {
  return fs.readdirSync("/proc/self/fd").flatMap((fd) => {
    try {
      return [fs.readlinkSync(`/proc/self/fd/${fd}`)];
    } catch {
      return [];
    }
  });
}

promises.open = async (path, flags = "r", mode) => {
  const file = await open(path, flags, mode);
  const { O_APPEND, O_WRONLY, O_RDWR } = fs.constants;
  const appends = typeof flags === "string" ? flags.includes("a") : (flags & O_APPEND) !== 0;
  const writes = typeof flags === "string" ? /[wa+]/.test(flags) : (flags & (O_WRONLY | O_RDWR)) !== 0;
  if (appends || !writes) file.truncate = () => Promise.reject(refusal("EPERM", "ftruncate", path));
  // Only Linux opens a folder, to flush it.
  if (!writes && !(await file.stat()).isDirectory()) {
    file.sync = file.datasync = () => Promise.reject(refusal("EPERM", "fsync", path));
  }
  return file;
};

promises.rename = async (from, to) => {
  const [source, target] = [resolve(`${from}`), resolve(`${to}`)];
  const isHeld = openPaths().some((path) => path === target || path.startsWith(`${source}/`));
  const isFolder = fs.statSync(target, { throwIfNoEntry: false })?.isDirectory();
  if (isHeld || isFolder || isScanned(source)) throw refusal("EPERM", "rename", from);
  return rename(from, to);
};

promises.rm = async (path, options) => {
  const retries = options?.recursive ? (options.maxRetries ?? 0) : 0;
  if (retries < SCANS && fs.existsSync(path)) throw refusal("EBUSY", "unlink", path);
  return rm(path, options);
};

syncBuiltinESMExports();
