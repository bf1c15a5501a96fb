import type { Command } from "commander";
import { routeOptions } from "#contract/api/flight-path-schemas.ts";
import { addQueryFlags, ROUTE_FLAGS, valuesOf } from "../flags/option-flags.ts";
import { numberIn } from "../flags/parsers.ts";
import type { RouteFlags } from "./run-route.ts";

export function addRouteCommand(program: Command): void {
  const command = program
    .command("route")
    .description("turn a GPS track into a one-drone show, with no server")
    .argument("<file>", "GPX, KML, KMZ, GeoJSON or a flight log's CSV")
    .requiredOption("--out <show.json>", "the show document to write");
  addQueryFlags(command, ROUTE_FLAGS, routeOptions.shape)
    .option("--no-spline", "fly straight from point to point")
    .option("--no-attitude", "leave out heading, pitch and bank")
    .option("--terrain <file.png>", "a grey height map, north up and centred on the origin")
    .option("--terrain-width <m>", "its width from west to east", numberIn(0.1, 200_000))
    .option("--terrain-low <m>", "the height of its black, above the origin", numberIn(-10_000, 10_000), 0)
    .option("--terrain-high <m>", "the height of its white", numberIn(-10_000, 10_000))
    .option("--json", "print the summary as JSON")
    .action(async (path: string, flags: RouteFlags) => {
      const { runRoute } = await import("./run-route.ts");
      await runRoute(path, flags, {
        ...valuesOf(command, ROUTE_FLAGS),
        spline: flags.spline,
        attitude: flags.attitude,
      });
    });
}
