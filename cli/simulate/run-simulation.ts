import type { CheckResult } from "#contract/api/check-schemas.ts";
import type { DropZone } from "#contract/api/drop-zone-schemas.ts";
import type { FailureOrder } from "#contract/api/simulator-schemas.ts";
import type { AirframeName } from "#contract/limits/simulation-conditions.ts";
import { UserError } from "#core/errors/user-error.ts";
import { clockText } from "#engines/safety/report/markup/figures.ts";
import type { Simulated } from "#engines/safety/report/markup/parts.ts";
import { findDropZone } from "#engines/simulation/drop-zone/find-drop-zone.ts";
import { Falls } from "#engines/simulation/falls/falls.ts";
import { Fleet } from "#engines/simulation/fleet.ts";
import { type Flight, flyShow, planOf } from "#engines/simulation/fly-show.ts";
import { openFileSet } from "#formats/files/open-file-set.ts";
import { isRecordingFormat, recognise } from "#formats/import/detect-format.ts";
import { type FileCheck, type PlacedShow, readPlacedShow } from "../check/check-file.ts";
import { type CheckRun, runAndReport } from "../check/run-check.ts";
import { summaryOf } from "../check/summary.ts";
import { counted } from "../terminal/text.ts";

const LISTED_DRONES = 5;

type Simulation = CheckResult & Flight & Simulated & { dropZone: DropZone };

export function runSimulation(run: CheckRun, flags: SimulateFlags): Promise<Simulation> {
  return runAndReport<Simulation>(run, {
    run: (path, check) => simulate(path, check, flags),
    summarise,
    reportExtras: ({ dropZone, conditions, failures }) => ({ dropZone, simulated: { conditions, failures } }),
  });
}

async function simulate(path: string, check: FileCheck, flags: SimulateFlags): Promise<Simulation> {
  const { wind, airframe, seed, gust: gustMps, gpsNoise: gpsNoiseM, fail: failures = [] } = flags;
  const [windMps, windFromDeg] = [wind?.mps ?? 0, wind?.fromDeg ?? flags.windFrom];
  const conditions = { airframe, windMps, windFromDeg, gustMps, gpsNoiseM, seed };
  const { show, motion, limits, about, omissions } = await readPlan(path, check);
  const plan = planOf(show, motion);
  const ids = new Set(plan.ids);
  for (const { droneIds, timeS = 0 } of failures) {
    const unknownId = droneIds.find((id) => !ids.has(id));
    if (unknownId !== undefined) throw new UserError(`--fail names drone ${unknownId}, which is not in the show.`);
    if (timeS > plan.durationS)
      throw new UserError(`--fail at ${timeS} s is too late: the show lasts ${plan.durationS} s.`);
  }
  const dropZone = await findDropZone(plan, { conditions, fences: limits.fences });
  const falls = failures.some(({ failure }) => failure === "motor-cut") ? await Falls.open() : undefined;
  const flight = flyShow(show, new Fleet(conditions, falls, flags.step), {
    ...{ motion, limits, omissions, dropZone, failures },
    maxDeviationM: flags.maxDeviation,
    maxFindings: check.maxFindings,
    onProgress: (share) => check.onProgress("Checking", share),
  });
  falls?.close();
  return { ...flight, conditions, failures, dropZone, show: about };
}

async function readPlan(path: string, check: FileCheck): Promise<PlacedShow> {
  const fileSet = await openFileSet([path], undefined, check.options.encoding);
  const format = await recognise(fileSet);
  if (!isRecordingFormat(format)) return readPlacedShow(fileSet, check);
  throw new UserError(`${path} is a recording, not a plan. Give a show, or use "swarmstage check".`);
}

function summarise(result: Simulation): string {
  const { comparison, lag, dropZone } = result;
  const { airframe, windMps, windFromDeg, gustMps, gpsNoiseM, seed } = result.conditions;
  const setting = `SIMULATED: ${airframe} airframe, wind ${windMps} m/s from ${windFromDeg}°, gusts ${gustMps} m/s, GPS noise ${gpsNoiseM} m, seed ${seed}.`;
  const { overCount = 0, maxDeviationM, worst = [] } = comparison ?? {};
  const strayed = `${counted(overCount, "drone")} more than ${maxDeviationM} m from the plan`;
  const deviation = [
    `Deviation: ${strayed}.`,
    ...worst
      .slice(0, LISTED_DRONES)
      .map(
        ({ droneId, deviationM, timeS }) => `  drone ${droneId}  ${deviationM.toFixed(2)} m  at ${clockText(timeS)}`,
      ),
    ...(lag ? [`Greatest lag: ${lag.lagS.toFixed(2)} s, drone ${lag.droneId} at ${clockText(lag.timeS)}.`] : []),
  ];
  const zone = [
    `Drop zone: ${Math.ceil(dropZone.areaM2)} m², with drift of up to ${Math.ceil(dropZone.farthestDriftM)} m.`,
    ...dropZone.breaches.map(
      ({ name, droneCount, depthM }) =>
        `  ${counted(droneCount, "drone")} could land up to ${depthM.toFixed(1)} m on the wrong side of fence "${name}".`,
    ),
    ...dropZone.warnings.map((text) => `Warning: ${text}`),
  ];
  return summaryOf(result, [deviation, zone, [setting]]);
}

export interface SimulateFlags {
  wind?: { mps: number; fromDeg: number | undefined };
  windFrom: number;
  gust: number;
  gpsNoise: number;
  airframe: AirframeName;
  seed: number;
  step: number;
  maxDeviation: number;
  fail?: FailureOrder[];
}
