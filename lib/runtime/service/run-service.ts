import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { resolve } from "node:path";
import type { Logger } from "pino";
import { SERVICE_NAMES, type ServiceName } from "#contract/limits/service-defaults.ts";
import { runtimeMessages } from "#contract/messages/runtime.ts";
import { ProblemBoard } from "#contract/problems/board.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { AlignedScheduler } from "#core/time/aligned-scheduler.ts";
import { nowMs } from "#core/time/clock.ts";
import { SYSTEM_TIMERS } from "#core/time/pacer.ts";
import { type Generation, HeartbeatSchema, type Problem, ProblemService } from "#proto";
import { Bus } from "../bus/bus.ts";
import type { Carrier } from "../bus/carrier.ts";
import { EmbeddedCarrier } from "../bus/embedded-carrier.ts";
import { FencedCarrier } from "../bus/fenced-carrier.ts";
import { GatedCarrier } from "../bus/gated-carrier.ts";
import { Generations } from "../bus/generations.ts";
import { DataFolder } from "../storage/data-folder.ts";
import { FolderGeneration } from "./folder-generation.ts";
import { tuneGarbageCollection } from "./garbage-collection.ts";
import { createLog } from "./log.ts";
import { Metrics } from "./metrics.ts";
import { serveOps } from "./ops-server.ts";
import type { Options } from "./options.ts";
import { HEARTBEAT_MS, Peers } from "./peers.ts";
import { PlainClaim, SOLE_SERVICES } from "./plain-claim.ts";
import type { Endpoints, FollowService, Service, StartService } from "./service.ts";
import { settingFlagsOf } from "./setting-flags.ts";
import { shareGenerations } from "./share-generations.ts";
import { VERSION } from "./version.ts";

export interface RunningService {
  endpoints: Endpoints;
  stop(): Promise<void>;
}

/** What each service's `entry.ts` exports as `run`. */
export type RunService = (options: Options) => Promise<RunningService>;

/** Starts a service with what all of them have: a log, the bus, a heartbeat, metrics and health checks. */
export async function runService<Followed>(
  name: ServiceName,
  start: StartService<Followed>,
  options: Options,
  _follow?: FollowService<Followed>,
): Promise<RunningService> {
  tuneGarbageCollection();
  const log = await createLog(name, options.logLevel);
  const instance = options.instance ?? `${hostname().replace(/[^\w-]/g, "-")}-${process.pid}`;
  const epoch = randomUUID();
  const metrics = processMetrics();
  const problems = new ProblemBoard(log);
  const generations = new Generations();
  const peers = new Peers(nowMs, generations);
  const scheduler = new AlignedScheduler(SYSTEM_TIMERS);
  const every = (intervalMs: number, task: () => void): void => scheduler.every(intervalMs, task);

  let service: Service | undefined;
  let generation: Generation | undefined;
  let refusal: Problem | undefined;
  const waitingFor = (): string | undefined => {
    if (!service) return "start-up";
    if (refusal) return `a restart, since another ${name} serves this prefix`;
    return bus.connected ? service.waitingFor?.() : "NATS";
  };
  const port = options.opsPort === 0 ? 0 : options.opsPort + SERVICE_NAMES.indexOf(name);
  const ops = await serveOps({ host: options.opsHost, port, metrics, waitingFor });
  const carrier = await openCarrier(name, options, log);
  const busOptions = { prefix: options.prefix, onError: warnOnce(log), generations };
  // Heartbeats and claims always pass. The service's own traffic passes only while it is the one that serves.
  const ungatedBus = new Bus(carrier, busOptions);
  const fenced = new FencedCarrier(carrier, generations);
  const gate = options.nats !== undefined && SOLE_SERVICES.includes(name) ? new GatedCarrier(fenced) : undefined;
  const bus = options.nats === undefined ? ungatedBus : new Bus(gate ?? fenced, busOptions);
  if (options.nats !== undefined) shareGenerations(ungatedBus, generations);
  metrics.gauge({ name: "bus_connected", help: "Whether the service is on the bus." }, () => Number(carrier.connected));

  const settingFlags = settingFlagsOf(name, options);
  let wasReady = false;
  const beat = (leaving = false): void => {
    wasReady = waitingFor() === undefined;
    if (!bus.connected && !refusal) return;
    ungatedBus.publish(HeartbeatSchema, {
      ...{ name, instance, epoch, version: VERSION, url: ops.url, startedWith: options.startedWith, settingFlags },
      ...{ machine: hostname(), generation, highestGenerations: generations.list() },
      ...{ ready: wasReady, leaving, refused: refusal !== undefined, problems: refusal ? [refusal] : problems.list() },
    });
  };
  const release = async (): Promise<void> => {
    scheduler.clear();
    ops.close();
    await ungatedBus.close();
  };

  let folder: FolderGeneration | undefined;
  try {
    const data = new DataFolder(resolve(options.dataDir, name), problems);
    service = await start({ options, instance, epoch, bus, log, metrics, problems, peers, data, every });
    if (SOLE_SERVICES.includes(name)) folder = await FolderGeneration.open(name, data);
    if (!gate) generation = await folder?.raise(undefined);
  } catch (error) {
    await release();
    throw error;
  }

  let stopping: Promise<void> | undefined;
  const stopService = (): Promise<void> => (stopping ??= Promise.resolve().then(() => service.stop?.()));
  const onRefused = (problem: Problem): void => {
    void gate?.close();
    scheduler.clear();
    generation = undefined;
    refusal = problem;
    log.error({ problem: refusal.code }, refusal.message);
    stopService().catch((error: unknown) => log.error({ err: error }, "The service did not stop cleanly."));
    every(HEARTBEAT_MS, beat);
    beat();
  };
  const onGranted = (granted: Generation): void => {
    const isFirst = generation === undefined;
    generation = granted;
    fenced.serveAs(granted);
    if (isFirst) gate?.open();
    else beat();
  };
  const claim =
    gate && folder && new PlainClaim(ungatedBus, { name, instance, folder, generations, onGranted, onRefused });

  // A newcomer is answered at once, so that nobody waits a second to learn who is there.
  bus.subscribeRepeated(HeartbeatSchema, (heartbeat) => {
    const isNewcomer = peers.hear(heartbeat) && heartbeat.epoch !== epoch;
    if (isNewcomer || wasReady !== (waitingFor() === undefined)) beat();
  });
  ungatedBus.respond(
    ProblemService.method.acknowledge,
    ({ code }) => {
      if (refusal?.code === code) {
        refusal.acknowledged = true;
        beat();
      } else if (!problems.acknowledge(code)) {
        throw new RequestFailure(404, runtimeMessages.noProblemToAcknowledge({ code: JSON.stringify(code) }));
      }
      return {};
    },
    { instance: epoch },
  );
  bus.onConnect(beat);
  problems.onChange(beat);
  every(HEARTBEAT_MS, beat);
  beat();
  void claim?.make();
  log.debug({ ops: ops.url }, "Started.");

  return {
    endpoints: service.endpoints ?? {},
    async stop() {
      claim?.withdraw();
      await stopService();
      beat(true);
      await release();
    },
  };
}

async function openCarrier(name: string, { nats, natsAccess }: Options, log: Logger): Promise<Carrier> {
  if (nats === undefined) return new EmbeddedCarrier();
  const { NatsCarrier } = await import("../bus/nats-carrier.ts");
  return new NatsCarrier({
    url: nats,
    access: natsAccess,
    name: `swarmstage ${name}`,
    onTrouble: (message) => log.warn(message),
    onRecovery: (host) => log.info(`Connected to NATS at ${host}.`),
  });
}

/** Rate-limited, so that a peer that sends 30 bad messages a second logs one line. */
function warnOnce(log: Logger): (error: unknown, subject: string) => void {
  const warned = new Set<string>();
  return (error, subject) => {
    log[warned.has(subject) ? "debug" : "error"]({ err: error, subject }, "A bus message could not be handled.");
    warned.add(subject);
  };
}

function processMetrics(): Metrics {
  const metrics = new Metrics();
  metrics.gauge({ name: "build_info", help: "The running version.", label: "version" }, () => ({ [VERSION]: 1 }));
  metrics.gauge({ name: "process_resident_memory_bytes", help: "Memory held by the service's process." }, () =>
    process.memoryUsage.rss(),
  );
  metrics.counter({ name: "process_cpu_seconds_total", help: "CPU time used by the service's process." }, () => {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1e6;
  });
  return metrics;
}
