import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { describe } from "vitest";

const folder = process.env.SWARMSTAGE_CORPUS;

/** The path of one of the real files, such as `tlog/vtol.tlog`. They are other people's, so the project ships none. */
export function corpusPath(name: string): string {
  const path = resolve(folder ?? "", name);
  if (!existsSync(path)) throw new Error(`There is no ${path}. Point SWARMSTAGE_CORPUS at the folder of real files.`);
  return path;
}

/** Tests over the real files. Call `corpusPath` inside the tests, since a skipped suite's body still runs. */
export function describeWithCorpus(title: string, tests: () => void): void {
  // Not through the console, whose output the test runner may hold back.
  if (!folder) process.stderr.write(`\nDID NOT RUN: "${title}". Set SWARMSTAGE_CORPUS to the folder of real files.\n`);
  describe.skipIf(!folder)(title, tests);
}

export const CORPUS_ONBOARD_LOGS = [
  "dataflash/copter-3.1-text.log",
  "dataflash/copter-3.3-flight.bin",
  "dataflash/copter-4.5-sitl.bin",
  "dataflash/copter-4.6-first-80k.bin",
  "ulog/px4-1.9-flight.ulg",
  "ulog/px4-1.11-no-global-position.ulg",
  "ulog/px4-1.15-sitl.ulg",
];
