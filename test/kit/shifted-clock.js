// Load with --import, to run a program as on a machine whose wall clock and uptime are hours from this one's.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import os from "node:os";

const shiftMs = Number(process.env.CLOCK_SHIFT_MS);
const [now, uptime] = [Date.now, os.uptime];
Date.now = () => now() + shiftMs;
os.uptime = () => uptime() + Math.abs(shiftMs) / 2000;
Object.defineProperty(performance, "timeOrigin", { value: performance.timeOrigin + shiftMs });
const { readFileSync } = fs;
fs.readFileSync = (path, ...rest) => (`${path}`.endsWith("/boot_id") ? "another machine" : readFileSync(path, ...rest));
syncBuiltinESMExports();
