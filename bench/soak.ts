// `npm run soak -- [minutes]`: a venue under load for a long time, judged on its memory, frames and logs.
import { availableParallelism, cpus } from "node:os";
import { setTimeout as delay } from "node:timers/promises";
import { SERVICE_NAMES } from "#contract/limits/service-defaults.ts";
import { openDeafStations, visit } from "#kit/nuisances.ts";
import { metric, startStage, type TestStage } from "#kit/stage.ts";
import { exitSignal } from "../cli/process/exit-signal.ts";
import { atLeast, atMost, type Figure, noted, percentile, printSection } from "./report.ts";
import { type SteadyLoad, startSteadyLoad } from "./steady-load/steady-load.ts";

const DRONES = 10_000;
const MINUTES = { usual: 30, least: 1, most: 1380 };
const SETTLE_MS = 5000;
const SAMPLE_MS = 2000;
/** Between the medians of two quarters of the run, which the garbage collector's breathing hardly moves. */
const FLAT_MB = 15;
const LOG_BYTES_PER_MINUTE = 10_000;

/** Each round, one station decodes for a second and two never read. Resolves to how many came and went. */
async function comeAndGo(url: string, isOver: () => boolean): Promise<number> {
  let stations = 0;
  for (; !isOver(); stations += 3) {
    const dropDeaf = await openDeafStations(url, 2);
    await Promise.all([visit(url, 30), delay(2000)]).finally(dropDeaf);
  }
  return stations;
}

/** Resolves to the samples of each service, and prints them once a minute. */
async function sampleMemory(stage: TestStage, isOver: () => boolean): Promise<number[][]> {
  const samplesMb = SERVICE_NAMES.map((): number[] => []);
  const printRow = (cells: Array<string | number>): void =>
    console.log(cells.map((cell) => String(cell).padStart(15)).join(""));
  printRow(["minute (MB)", ...SERVICE_NAMES]);
  const startMs = performance.now();
  for (let minute = 0; !isOver(); await delay(SAMPLE_MS)) {
    for (const [index, name] of SERVICE_NAMES.entries()) {
      samplesMb[index].push(
        Number(metric(await stage.metrics(name), "swarmstage_process_resident_memory_bytes")) / 1e6,
      );
    }
    if (performance.now() - startMs < minute * 60_000) continue;
    printRow([minute++, ...samplesMb.map((samples) => Math.round(samples[samples.length - 1]))]);
  }
  return samplesMb;
}

/** The first quarter is the warm-up. */
function judgeMemory(name: string, samplesMb: number[]): Figure[] {
  const quarter = Math.floor(samplesMb.length / 4);
  const [secondMb, lastMb] = [samplesMb.slice(quarter, 2 * quarter), samplesMb.slice(-quarter)].map((part) =>
    percentile(part, 50),
  );
  return [
    noted(`${name}: memory in the last quarter`, lastMb, " MB", 0),
    atMost(`${name}: growth since the second quarter`, lastMb - secondMb, FLAT_MB, " MB", 1),
  ];
}

async function soak(stage: TestStage, load: SteadyLoad, minutes: number): Promise<Figure[]> {
  const instances = async (): Promise<string[]> =>
    (await stage.api.getServices()).services.map(({ instance }) => instance);
  await load.untilLive();
  const { id } = await stage.api.startRecording({ name: "Soak" });
  await delay(SETTLE_MS);
  const [before, loggedBytes] = [await instances(), stage.program.output.length];
  const endMs = performance.now() + minutes * 60_000;
  const isOver = (): boolean => performance.now() >= endMs;
  const running = Promise.all([sampleMemory(stage, isOver), comeAndGo(stage.url, isOver)]);
  const deliveredPercent = await load.deliveredDuring(() => running);
  const [samplesMb, stations] = await running;
  const after = await instances();
  const recording = await stage.api.stopRecording(id);
  const log = stage.program.output.slice(loggedBytes);
  const errors = log.split("\n").filter((line) => /"level":("error"|"fatal"|[56]0)/.test(line));
  for (const line of [...errors.slice(0, 10), ...recording.warnings]) console.log(line);
  return [
    ...SERVICE_NAMES.flatMap((name, index) => judgeMemory(name, samplesMb[index])),
    noted("stations that came and went", stations, "", 0),
    atLeast("frames delivered to the station that stayed", deliveredPercent, 99, "%"),
    atMost("services that restarted", before.filter((instance) => !after.includes(instance)).length, 0, "", 0),
    atLeast("length of the recording", recording.durationS / 60, minutes, " min"),
    noted("size of the recording", recording.sizeBytes / 1e6, " MB", 0),
    atMost("warnings of the recording", recording.warnings.length, 0, "", 0),
    atMost("log, each minute", log.length / minutes, LOG_BYTES_PER_MINUTE, " B", 0),
    atMost("errors logged", errors.length, 0, "", 0),
  ];
}

const minutes = Number(process.argv[2] ?? MINUTES.usual);
if (process.argv.length > 3 || !(minutes >= MINUTES.least && minutes <= MINUTES.most)) {
  console.error(`error: Give the minutes, from ${MINUTES.least} to ${MINUTES.most}, like npm run soak -- 5.`);
  process.exit(2);
}

console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.versions.node}`);
const interrupted = exitSignal().then(() => undefined);
const stage = await startStage({ bus: "nats" });
let load: SteadyLoad | undefined;
let figures: Figure[] | undefined;
try {
  load = await startSteadyLoad(stage.url, { port: stage.udpPort, drones: DRONES });
  figures = await Promise.race([soak(stage, load, minutes), interrupted]);
} finally {
  await Promise.all([load?.stop(), stage.stop()]);
}
if (figures) printSection({ title: `${DRONES} drones at 30 Hz on NATS, recording, for ${minutes} min`, figures });
const hasPassed = figures?.every(({ target }) => !target || target.isMet);
console.log(hasPassed ? "\nEvery target was met." : `\nThe soak ${figures ? "missed a target" : "was interrupted"}.`);
process.exit(hasPassed ? 0 : 1);
