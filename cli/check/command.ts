import { type Command, Option } from "commander";
import { limits } from "#contract/api/limit-schemas.ts";
import type { Verdict } from "#contract/limits/api-enums.ts";
import { FINDING_CAPS, type NumericLimits, PRESET_NAMES } from "#contract/limits/safety-limits.ts";
import { addImportFlags, importOptionsOf } from "../flags/option-flags.ts";
import { integerIn, numberIn, valueOfFlag } from "../flags/parsers.ts";
import { parsePlace } from "../flags/place.ts";
import { describeFailure } from "../terminal/failure.ts";
import type { CheckFlags } from "./given-limits.ts";
import type { CheckRun } from "./run-check.ts";

/** Scripts read exit code 1 as a verdict, so errors must not use it. */
const EXIT_CODES = { passed: 0, failed: 1, incomplete: 1, unreadable: 2 } as const;

const LIMIT_FLAGS: Record<keyof NumericLimits, [flags: string, help: string]> = {
  minDistanceM: ["--min-distance <m>", "least distance between two drones"],
  minNavAltitudeM: ["--min-nav-altitude <m>", "nearer to the ground, drones that do not move sideways may be closer"],
  minAltitudeM: [
    "--min-altitude <m>",
    "least height above the ground (default: 1 m under it, or under a lower take-off)",
  ],
  maxAltitudeM: ["--max-altitude <m>", "greatest altitude"],
  maxSpeedHorizontalMps: ["--max-speed <m/s>", "greatest horizontal speed"],
  maxClimbMps: ["--max-climb <m/s>", "greatest rate of climb"],
  maxDescentMps: ["--max-descent <m/s>", "greatest rate of descent"],
  maxAccelerationMps2: ["--max-acceleration <m/s2>", "greatest acceleration"],
};

export function addCheckCommand(program: Command): void {
  const command = program
    .command("check")
    .description("check a show or a recording against safety limits, with no server")
    .argument("<file>", "a file or folder in any format that can be imported");
  addCheckFlags(command).action((path: string) =>
    exitByVerdict(path, command, async (run) => (await import("./run-check.ts")).runCheck(run)),
  );
}

/** The flags that `check` and `simulate` share. */
export function addCheckFlags(command: Command): Command {
  command
    .option("--json", "print the result as JSON")
    .option("--report <file.html>", "also write a printable report")
    .addOption(new Option("--language <code>", "the report's language").choices(["en", "zh"]).default("en"))
    .addOption(new Option("--preset <name>", "limits to use in place of the file's own").choices(PRESET_NAMES))
    .option("--limits <file.json>", "limits by the API's names, laid over the preset or the file's own");
  for (const [name, [flags, help]] of Object.entries(LIMIT_FLAGS)) {
    const field = limits.shape[name as keyof NumericLimits];
    const { minValue, maxValue } = "unwrap" in field ? field.unwrap() : field;
    command.option(flags, help, numberIn(minValue ?? -Infinity, maxValue ?? Infinity));
  }
  const fenceKind = new Option("--fence-kind <kind>", "for polygons whose kind the file does not give");
  command
    .option("--fences <file>", "add the fences of a GeoJSON, KML, KMZ, ED-318, .plan, .fen, .poly or waypoint file")
    .addOption(fenceKind.choices(["keepIn", "keepOut"]))
    .option("--anchor <lat,lon[,m]>", "where the stage's origin is on Earth (default: the file's)", parsePlace)
    .option("--max-findings <n>", "how many of the worst to keep", integerIn(1, FINDING_CAPS.most), FINDING_CAPS.usual)
    .addHelpText(
      "after",
      "\nExits with 0 if it passed, 1 if it failed or is incomplete, and 2 if a file or a flag cannot be read.",
    )
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT_CODES.unreadable));
  return addImportFlags(command);
}

/** Sets the exit code by what `run` finds. */
export async function exitByVerdict(
  path: string,
  command: Command,
  run: (run: CheckRun) => Promise<{ verdict: Verdict }>,
): Promise<void> {
  const flags = command.opts<CheckFlags>();
  const numbers = Object.fromEntries(
    Object.entries(LIMIT_FLAGS).map(([name, [text]]) => [name, valueOfFlag(command, text)]),
  );
  try {
    const { verdict } = await run({ path, flags, numbers, options: importOptionsOf(command) });
    process.exitCode = EXIT_CODES[verdict];
  } catch (error) {
    console.error(describeFailure(error) ?? error);
    process.exitCode = EXIT_CODES.unreadable;
  }
}
