import { setTimeout as delay } from "node:timers/promises";
import { type Api, isStale } from "#client/index.ts";
import { SERVICE_NAMES, type ServiceName } from "#contract/limits/service-defaults.ts";
import { type Nats, startCluster, startNats } from "#kit/nats.ts";
import { openDeafStations, rushIn, sendJunk, sendOversizedMessage, sendOversizedRequest } from "#kit/nuisances.ts";
import { Rig } from "#kit/rig.ts";
import { until } from "#kit/until.ts";
import { atLeast, atMost, type Benchmark, type Figure, noted } from "./report.ts";
import { type SteadyLoad, startSteadyLoad } from "./steady-load/steady-load.ts";

const DRONES = 10_000;
const WARM_UP_MS = 3000;
const BACK_WITHIN_S = 3;
const OUTAGE_MS = 10_000;
const NUISANCE_ROUNDS = 10;
const ON_THE_PATH: ServiceName[] = ["ingest", "state", "viewer-gateway"];

interface Venue {
  rig: Rig;
  load: SteadyLoad;
}

async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const startMs = performance.now();
  await work();
  return (performance.now() - startMs) / 1000;
}

/** Every service, the show and a recording. */
async function withVenue(natsUrl: string, measure: (venue: Venue) => Promise<Figure[]>): Promise<Figure[]> {
  const rig = await Rig.plan(natsUrl);
  let load: SteadyLoad | undefined;
  try {
    rig.start(...SERVICE_NAMES);
    await rig.untilWhole();
    load = await startSteadyLoad(rig.url, { port: rig.udpPort, drones: DRONES });
    await rig.api.startRecording({ name: "Faults" });
    await delay(WARM_UP_MS);
    return await measure({ rig, load });
  } finally {
    await Promise.all([load?.stop(), rig.stop()]);
  }
}

async function killEach({ rig, load }: Venue): Promise<Figure[]> {
  const { station } = load;
  const saysStale = (): boolean => Boolean(station.frame?.feeds.some((feed) => isStale(feed, station.now())));
  const figures: Figure[] = [];
  for (const name of SERVICE_NAMES) {
    await rig.kill(name);
    const isOnPath = ON_THE_PATH.includes(name);
    if (isOnPath)
      figures.push(atMost(`${name}: STALE after`, await secondsOf(() => until("STALE", saysStale)), 1, " s"));
    // Long enough for stations to have slowed their attempts, and for the other services to have noticed.
    await delay(3000);
    const backS = await secondsOf(() => {
      rig.start(name);
      return isOnPath ? load.untilLive() : rig.untilWhole();
    });
    figures.push(atMost(`${name}: ${isOnPath ? "live" : "ready"} after its restart`, backS, BACK_WITHIN_S, " s"));
    await rig.untilWhole();
  }
  const other = await rig.addGateway();
  await openDeafStations(other.url, 1);
  await delay(WARM_UP_MS);
  const delivered = await load.deliveredDuring(() => Promise.all([other.program.stop("SIGKILL"), delay(3000)]));
  return [...figures, atLeast("frames while another gateway is killed", delivered, 100, "%")];
}

/** Gives commands for the length of an outage. One that is not refused with a 503 counts as never answered. */
async function slowestRefusalS(api: Api): Promise<number> {
  const refusalS = async (command: () => Promise<unknown>): Promise<number> => {
    let status: unknown;
    const tookS = await secondsOf(() =>
      command().catch((error: unknown) => {
        status = Object(error).status;
      }),
    );
    return status === 503 ? tookS : Infinity;
  };
  const commands = [() => api.stop(), () => api.resetAnchor(), () => api.patchConfig({ heartbeatTimeoutS: 5 })];
  const timesS: number[] = [];
  for (const endMs = performance.now() + OUTAGE_MS; performance.now() < endMs; await delay(250)) {
    timesS.push(...(await Promise.all(commands.map(refusalS))));
  }
  return Math.max(...timesS);
}

async function loseNats({ rig, load }: Venue, server: { nats: Nats }): Promise<Figure[]> {
  const backS = (): Promise<number> => secondsOf(() => Promise.all([load.untilLive(), rig.untilWhole()]));
  await server.nats.stop();
  const figures = [atMost("stopped for 10 s: slowest 503", await slowestRefusalS(rig.api), 1, " s")];
  server.nats = await startNats(server.nats.port);
  figures.push(atMost("stopped for 10 s: live and whole after", await backS(), BACK_WITHIN_S, " s"));
  if (process.platform === "win32") return figures;
  server.nats.program.child.kill("SIGSTOP");
  figures.push(atMost("frozen for 10 s: slowest 503", await slowestRefusalS(rig.api), 3, " s"));
  server.nats.program.child.kill("SIGCONT");
  return [...figures, atMost("frozen for 10 s: live and whole after", await backS(), BACK_WITHIN_S, " s")];
}

async function meetNuisances({ rig, load }: Venue): Promise<Figure[]> {
  const memoryMb = (): Promise<number[]> => Promise.all(ON_THE_PATH.map((name) => rig.memoryMb(name)));
  const { logLength } = rig;
  const dropDeaf = await openDeafStations(rig.url, 10);
  const [badBefore, startMs] = [await rig.metric("state", "parse_errors_total"), performance.now()];
  const stopJunk = sendJunk(rig.udpPort, 10_000);
  const rounds = async (): Promise<void> => {
    for (let round = 0; round < NUISANCE_ROUNDS; round++) {
      const oversized = [sendOversizedRequest(rig.url, 20e6), sendOversizedMessage(rig.url, 1e6)];
      await Promise.all([rushIn(rig.url, 50, DRONES * 3), ...oversized, delay(1500)]);
    }
  };
  try {
    let halfwayMb: number[] = [];
    const delivered = await load.deliveredDuring(async () => {
      await rounds();
      halfwayMb = await memoryMb();
      await rounds();
    });
    const bad = (await rig.metric("state", "parse_errors_total")) - badBefore;
    return [
      noted("bad packets counted, each second", (1000 * bad) / (performance.now() - startMs), "", 0),
      atLeast("frames delivered to another station", delivered, 99, "%"),
      ...(await memoryMb()).flatMap((endMb, index) => [
        noted(`${ON_THE_PATH[index]}: memory`, endMb, " MB", 0),
        atMost(`${ON_THE_PATH[index]}: growth in the second half`, endMb - halfwayMb[index], 30, " MB", 0),
      ]),
      atMost("logged", rig.logLength - logLength, 20_000, " B", 0),
    ];
  } finally {
    stopJunk();
    dropDeaf();
  }
}

export const faults: Benchmark = async function* () {
  const under = `under ${DRONES} drones at 30 Hz, recording`;
  const server = { nats: await startNats() };
  try {
    yield { title: `kill -9 of each service, ${under}`, figures: await withVenue(server.nats.url, killEach) };
    yield {
      title: `10 deaf stations, rushes of 50, 10,000 junk packets a second and oversized messages, ${under}`,
      figures: await withVenue(server.nats.url, meetNuisances),
    };
    yield { title: `NATS away, ${under}`, figures: await withVenue(server.nats.url, (one) => loseNats(one, server)) };
  } finally {
    await server.nats.stop();
  }

  const cluster = await startCluster();
  const killNode = async ({ rig, load }: Venue): Promise<Figure[]> => {
    const backS = await secondsOf(async () => {
      await cluster.nodes[0].program.stop("SIGKILL");
      await Promise.all([load.untilLive(), until("a command", () => rig.api.stop())]);
    });
    return [atMost("live, and taking commands, after", backS, BACK_WITHIN_S, " s")];
  };
  const figures = await withVenue(cluster.url, killNode).finally(cluster.stop);
  yield { title: `The node in use killed, of three, ${under}`, figures };
};
