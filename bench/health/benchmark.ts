import { setTimeout as delay } from "node:timers/promises";
import { metric, startStage, type TestStage } from "#kit/stage.ts";
import { machineMs } from "../child.ts";
import { processorS } from "../processor.ts";
import { atLeast, atMost, type Benchmark, type Figure, noted, percentile } from "../report.ts";
import { baselinePercent } from "./baseline.ts";
import { type Feed, mavlinkFeed, SKYBRUSH_FEED } from "./feeds.ts";
import { AIRCRAFT, type FeedAnswer } from "./fleet.ts";
import { type HealthStation, watchHealth } from "./station.ts";

/** While every process compiles its hot paths. It counts only for loss. */
const WARM_UP_S = 5;
const STEADY_S = 5;
const FAULTS_S = 3;
/** For the last report to reach the station, and ingest's count of it to reach state. */
const SETTLE_MS = 1000;
const SERVICES = ["ingest", "state", "sequencer", "safety", "viewer-gateway"];

export const healthBenchmarks: Record<string, Benchmark> = {
  "health-mavlink": () => run(mavlinkFeed("standard")),
  "health-compact": () => run(mavlinkFeed("compact")),
  "health-skybrush": () => run(SKYBRUSH_FEED),
};

async function* run(feed: Feed): ReturnType<Benchmark> {
  const baseline = await baselinePercent(feed);
  // On NATS each service is a process, whose processor time is its own.
  const stage = await startStage({ bus: "nats", flags: ["--no-demo"] });
  const faultsFromS = WARM_UP_S + STEADY_S + 1;
  const seconds = faultsFromS + FAULTS_S;
  const { child, server } = await feed.start({ seconds, faultsFromS }, stage.udpPort);
  const station = await watchHealth(stage.url);
  try {
    if (server) await stage.api.patchConfig({ skybrushServers: [{ ...server, idOffset: 0 }] });
    child.tell();
    const finished = child.next();
    await delay(WARM_UP_S * 1000);
    const steady = await measureSteady(stage, station);
    const bytesBeforeFaults = station.healthBytes;
    const answer = await finished;
    await delay(SETTLE_MS);
    const delaysMs = answer.faults.map(([id, atMs]) => (station.faultsAtMs.get(id) ?? Number.POSITIVE_INFINITY) - atMs);
    yield {
      title: `${AIRCRAFT.toLocaleString("en")} aircraft in flight ${feed.title}, over NATS`,
      figures: [
        atLeast(`${feed.unit} a second`, answer.sent / answer.tookS, Math.round((0.98 * answer.sent) / seconds), "", 0),
        ...(await lossFigures(stage, feed, answer)),
        noted(`baseline, ${feed.baseline}`, baseline, "%", 0),
        ...steady,
        noted(`${delaysMs.length} faults, from the wire to a station: median`, percentile(delaysMs, 50), " ms", 0),
        atMost("the slowest", percentile(delaysMs, 100), 500, " ms", 0),
        // That it is above 0 shows that the count of unchanged health's bytes works.
        atLeast("bytes of health for them all", station.healthBytes - bytesBeforeFaults, 1, "", 0),
      ],
    };
  } finally {
    station.close();
    await child.stop();
    await stage.stop();
  }
}

async function measureSteady(stage: TestStage, station: HealthStation): Promise<Figure[]> {
  const read = (): Promise<Array<{ usedS: number; atMs: number }>> =>
    Promise.all(SERVICES.map(async (name) => ({ usedS: await processorS(stage, name), atMs: machineMs() })));
  const bytesBefore = station.healthBytes;
  const [before] = await Promise.all([read(), delay(STEADY_S * 1000)]);
  const { ready, healthBytes } = station;
  const percents = (await read()).map(
    ({ usedS, atMs }, index) => (100 * (usedS - before[index].usedS)) / ((atMs - before[index].atMs) / 1000),
  );
  return [
    atMost("ingest and state: share of a core", percents[0] + percents[1], 50, "%", 0),
    ...SERVICES.map((name, index) => noted(`${name} alone`, percents[index], "%", 0)),
    atLeast("aircraft that the station shows as ready", ready, AIRCRAFT, "", 0),
    atMost(`bytes of unchanged health in ${STEADY_S} s`, healthBytes - bytesBefore, 0, "", 0),
  ];
}

async function lossFigures(stage: TestStage, { unit }: Feed, { sent, lastHeightM }: FeedAnswer): Promise<Figure[]> {
  const { packets, lostPacketCount, parseErrors } = await stage.api.getStats();
  const dropped = Number(metric(await stage.metrics("state"), "swarmstage_input_frames_dropped_total"));
  const { drones } = await stage.api.getDrones({ limit: AIRCRAFT });
  const upToDate = drones.filter(({ gps }) => gps?.relativeAltitudeM === lastHeightM).length;
  return [
    // Ingest counts a server's lines, and a status that it leaves out as an error.
    ...(unit === "messages" ? [atMost("messages lost", sent - packets, 0, "", 0)] : []),
    atMost("loss, errors and dropped batches reported", (lostPacketCount ?? 0) + parseErrors + dropped, 0, "", 0),
    atLeast("aircraft at their last position", upToDate, AIRCRAFT, "", 0),
  ];
}
