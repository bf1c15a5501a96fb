import { availableParallelism, cpus } from "node:os";
import { checkSpeed } from "./check.ts";
import { curveSpeed } from "./curves.ts";
import { dmxBesideSwarm } from "./dmx/benchmark.ts";
import { editingCost } from "./editing.ts";
import { faults } from "./faults.ts";
import { fitSpeed } from "./fit.ts";
import { fleetLogs } from "./fleet-logs.ts";
import { healthBenchmarks } from "./health/benchmark.ts";
import { startAndIdle } from "./idle.ts";
import { importSpeed } from "./import.ts";
import { liveSafetyCost } from "./live-safety.ts";
import { largeMaps } from "./map.ts";
import { mavlinkFleet } from "./mavlink.ts";
import { pausedSubscriber } from "./paused-subscriber.ts";
import { pictureCost } from "./picture.ts";
import {
  growth,
  largestOnNats,
  largestSwarm,
  manyStations,
  mostStations,
  streamVariants,
} from "./pipeline/benchmarks.ts";
import { largestPlayback } from "./playback.ts";
import { recording } from "./recording.ts";
import { type Benchmark, printSection } from "./report.ts";
import { review } from "./review/benchmark.ts";
import { reviewLive } from "./review/live.ts";
import { routeSpeed } from "./route.ts";
import { reviewScrub } from "./scrub/benchmark.ts";
import { simulatorCost } from "./simulator.ts";
import { standbys } from "./standby.ts";
import { viewerCost } from "./viewer.ts";
import { volumesSpeed } from "./volumes.ts";

const BENCHMARKS: Record<string, Benchmark> = {
  stations: manyStations,
  crowd: mostStations,
  largest: largestSwarm,
  "largest-nats": largestOnNats,
  growth,
  idle: startAndIdle,
  variants: streamVariants,
  dmx: dmxBesideSwarm,
  mavlink: mavlinkFleet,
  ...healthBenchmarks,
  curves: curveSpeed,
  playback: largestPlayback,
  recording,
  "review-scrub": reviewScrub,
  "review-file": review,
  "review-live": reviewLive,
  editing: editingCost,
  import: importSpeed,
  "fleet-logs": fleetLogs,
  check: checkSpeed,
  volumes: volumesSpeed,
  route: routeSpeed,
  fit: fitSpeed,
  map: largeMaps,
  safety: liveSafetyCost,
  simulator: simulatorCost,
  viewer: viewerCost,
  picture: pictureCost,
  faults,
  paused: pausedSubscriber,
  standby: standbys,
};

const GROUPS = new Map([
  ["health", Object.keys(healthBenchmarks)],
  ["review", ["review-file", "review-live", "review-scrub"]],
]);

const asked = process.argv.slice(2).flatMap((name) => GROUPS.get(name) ?? name);
// `standby` takes Linux and root, so it runs only by name.
const names = asked.length > 0 ? asked : Object.keys(BENCHMARKS).filter((name) => name !== "standby");
const unknown = names.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown) {
  const known = [...Object.keys(BENCHMARKS), ...GROUPS.keys()];
  console.error(`error: There is no benchmark "${unknown}". Choose from ${known.join(", ")}.`);
  process.exit(2);
}

console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.versions.node}`);
let missed = 0;
for (const name of names) {
  for await (const section of BENCHMARKS[name]()) {
    printSection(section);
    missed += section.figures.filter(({ target }) => target && !target.isMet).length;
  }
}
console.log(missed === 0 ? "\nEvery target was met." : `\nTargets missed: ${missed}.`);
process.exit(missed === 0 ? 0 : 1);
