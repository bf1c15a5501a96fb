import type { Command } from "commander";
import { type RouteOptions, routeOptions } from "#contract/api/flight-path-schemas.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { UserError } from "#core/errors/user-error.ts";
import { queryFlag, withFlagNames } from "../flags/import-flags.ts";
import { numberIn, valueOfFlag } from "../flags/parsers.ts";
import type { RouteFlags } from "./run-route.ts";

const FLAGS = {
  speedMps: "--speed <m/s>",
  anchor: "--anchor <lat,lon[,m]>",
  track: "--track <n>",
  encoding: "--encoding <name>",
  denoise: "--denoise <none|average|kalman>",
  toleranceM: "--simplify <m>",
  maxClimbMps: "--max-climb <m/s>",
  maxTurnDegPerS: "--max-turn <deg/s>",
  aboveTerrainM: "--above-terrain <m>",
} as const;
const KEYS = Object.keys(FLAGS) as Array<keyof typeof FLAGS>;

export function addRouteCommand(program: Command): void {
  const command = program
    .command("route")
    .description("turn a GPS track into a one-drone show, with no server")
    .argument("<file>", "GPX, KML, KMZ, GeoJSON or a flight log's CSV")
    .requiredOption("--out <show.json>", "the show document to write");
  for (const key of KEYS) command.addOption(queryFlag(FLAGS[key], routeOptions.shape[key]));
  command
    .option("--no-spline", "fly straight from point to point")
    .option("--no-attitude", "leave out heading, pitch and bank")
    .option("--terrain <file.png>", "a grey height map, north up and centred on the origin")
    .option("--terrain-width <m>", "its width from west to east", numberIn(0.1, 200_000))
    .option("--terrain-low <m>", "the height of its black, above the origin", numberIn(-10_000, 10_000), 0)
    .option("--terrain-high <m>", "the height of its white", numberIn(-10_000, 10_000))
    .option("--json", "print the summary as JSON")
    .action(route);
}

async function route(path: string, flags: RouteFlags, command: Command): Promise<void> {
  const given = KEYS.map((key) => [key, valueOfFlag(command, FLAGS[key])]);
  const options: RouteOptions = { ...Object.fromEntries(given), spline: flags.spline, attitude: flags.attitude };
  const { runRoute } = await import("./run-route.ts");
  try {
    await runRoute(path, flags, options);
  } catch (error) {
    if (!(error instanceof RequestFailure)) throw error;
    throw new UserError(withFlagNames(error.reason, { speedMps: FLAGS.speedMps, toleranceM: FLAGS.toleranceM }));
  }
}
