import { SERVICE_NAMES } from "#contract/limits/service-defaults.ts";
import { bytesOf } from "#core/drones/columns.ts";
import { benchShow } from "#engines/demo/bench-show.ts";
import { createDemoShow } from "#engines/demo/demo-show.ts";
import type { ShowSource } from "#engines/sending/show-source.ts";
import { startServices } from "#kit/services.ts";
import { LiveChecks, type LiveSummary } from "../services/safety/live/live-checks.ts";
import { runLoad } from "./pipeline/run.ts";
import { subjectOf } from "./pipeline/subjects.ts";
import { atMost, type Benchmark, noted, percentile } from "./report.ts";

const CHECKS = { warmUp: 50, measured: 200, intervalMs: 100 };
const ROUNDS = 3;

/** The time that each check takes, from the bus message to the standing violations. */
function timeChecks(show: ShowSource, startS: number): { costsMs: number[]; standing: LiveSummary } {
  const checks = new LiveChecks();
  const { length } = show.ids;
  const [positionsM, colors] = [new Float32Array(length * 3), new Uint8Array(length * 4)];
  const ids = bytesOf(show.ids.toSorted());
  const costsMs: number[] = [];
  let atMs = 0;
  for (let sequence = 1; sequence <= CHECKS.warmUp + CHECKS.measured; sequence++) {
    atMs = sequence * CHECKS.intervalMs;
    show.sample(startS + atMs / 1000, positionsM, colors);
    const positionsCm = bytesOf(new Int32Array(positionsM.map((metres) => Math.round(metres * 100))));
    const placedAtMs = bytesOf(Uint32Array.of(atMs));
    const startMs = performance.now();
    checks.shown.take({ epoch: "", sequence, sentAtMs: atMs, cuts: 0, feeds: [], ids, positionsCm, placedAtMs }, atMs);
    checks.check(atMs);
    if (sequence > CHECKS.warmUp) costsMs.push(performance.now() - startMs);
  }
  return { costsMs, standing: checks.review(atMs) };
}

async function pipelineLatenciesMs({ hasSafety }: { hasSafety: boolean }): Promise<number[]> {
  const subject = subjectOf(await startServices(SERVICE_NAMES.filter((name) => hasSafety || name !== "safety")));
  try {
    return (await runLoad(subject, { drones: 10_000, stations: 50, seconds: 10 })).latenciesMs;
  } finally {
    await subject.stop();
  }
}

export const liveSafetyCost: Benchmark = async function* () {
  const demo = timeChecks(createDemoShow(10_000), 60).costsMs;
  const dense = timeChecks(benchShow({ drones: 10_000 }), 0).costsMs;
  const ids = Uint16Array.from({ length: 15_000 }, (_, id) => id);
  const crowd = timeChecks({ ids, durationS: Infinity, sample: (_, positionsM) => void positionsM.fill(10) }, 0);
  yield {
    title: "Live safety: checking a frame",
    figures: [
      atMost("10,000 drones of the demo: median", percentile(demo, 50), 5, " ms"),
      noted("10,000 drones of the demo: p99", percentile(demo, 99), " ms"),
      noted("10,000 drones, all too close: median", percentile(dense, 50), " ms"),
      atMost("15,000 on one point: slowest", percentile(crowd.costsMs, 100), 50, " ms"),
      atMost("15,000 on one point: violations", crowd.standing.shown[0].total, 1, "", 0),
    ],
  };

  const [without, withSafety]: number[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    without.push(...(await pipelineLatenciesMs({ hasSafety: false })));
    withSafety.push(...(await pipelineLatenciesMs({ hasSafety: true })));
  }
  yield {
    title: `Live safety: 10,000 drones, 50 stations, on NATS, ${ROUNDS} interleaved rounds`,
    figures: [
      noted("p99 latency without safety", percentile(without, 99), " ms", 1),
      noted("p99 latency with safety", percentile(withSafety, 99), " ms", 1),
      atMost("with against without", percentile(withSafety, 99) / percentile(without, 99), 1.25, "×"),
    ],
  };
};
