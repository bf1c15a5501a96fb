import { type Command, InvalidArgumentError, Option } from "commander";
import { idRangesText } from "#contract/api/field-schemas.ts";
import { type FailureOrder, failureOrder } from "#contract/api/simulator-schemas.ts";
import { AIRFRAME_NAMES, DEFAULT_STEP_S, FAILURES, STILL_AIR } from "#contract/limits/simulation-conditions.ts";
import { addCheckFlags, exitByVerdict } from "../check/command.ts";
import { integerIn, numberIn } from "../flags/parsers.ts";
import type { SimulateFlags } from "./run-simulation.ts";

const bearing = numberIn(-360, 360);

export function addSimulateCommand(program: Command): void {
  const command = program
    .command("simulate")
    .description("fly a show in wind and check the flight, with no server")
    .argument("<file>", "a show in any format that can be imported")
    .option("--wind <m/s[@degrees]>", "the steady wind at 10 m, and where it comes from: 8 or 8@270", parseWind)
    .option("--wind-from <degrees>", "clockwise from north, unless --wind says", bearing, STILL_AIR.windFromDeg)
    .option("--gust <m/s>", "the most that gusts add", numberIn(0, 40), STILL_AIR.gustMps)
    .option("--gps-noise <m>", "one standard deviation", numberIn(0, 20), STILL_AIR.gpsNoiseM)
    .addOption(new Option("--airframe <name>", "the drones' class").choices(AIRFRAME_NAMES).default(STILL_AIR.airframe))
    .option("--seed <n>", "for gusts, GPS noise and fly-aways", integerIn(0, 2 ** 32 - 1), STILL_AIR.seed)
    .option("--step <s>", "the fixed step", numberIn(0.001, 0.05), DEFAULT_STEP_S)
    .option("--max-deviation <m>", "how far a drone may stray from its plan", numberIn(0.01, 10_000), 2)
    .option("--fail <kind:ids@s>", `${FAILURES.join(", ")}: like motor-cut:3,10-12@45; repeatable`, addFailure);
  addCheckFlags(command).action((path: string, flags: SimulateFlags) =>
    exitByVerdict(path, command, async (run) => (await import("./run-simulation.ts")).runSimulation(run, flags)),
  );
}

function parseWind(text: string): SimulateFlags["wind"] {
  const [, speed, from] = /^([^@]+?)(?:\s*m\/s)?(?:@([^@]+))?$/.exec(text) ?? [];
  if (!speed) throw new InvalidArgumentError("Give metres a second, and perhaps where it comes from: 8 or 8@270.");
  return { mps: numberIn(0, 60)(speed), fromDeg: from === undefined ? undefined : bearing(from) };
}

function addFailure(text: string, orders: FailureOrder[] = []): FailureOrder[] {
  const [, failure, ranges = "", time = "0"] = /^([a-z-]+):([^@]+)(?:@([\d.]+))?$/.exec(text.normalize("NFKC")) ?? [];
  const { data } = failureOrder.safeParse({ failure, droneIds: idsIn(ranges), timeS: Number(time) });
  if (data) return [...orders, data];
  throw new InvalidArgumentError(`Give one of ${FAILURES.join(", ")}, ids and a show time: motor-cut:3,10-12@45.`);
}

function idsIn(ranges: string): number[] | undefined {
  const ids = idRangesText.safeParse(ranges).data;
  return ids?.length ? Array.from(ids) : undefined;
}
