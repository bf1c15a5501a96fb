import { setTimeout as delay } from "node:timers/promises";
import type { Logger } from "pino";
import { OWNER_NAMES, type ServiceName } from "#contract/limits/service-defaults.ts";
import { UserError } from "#core/errors/user-error.ts";
import { EmbeddedCarrier } from "../bus/embedded-carrier.ts";
import type { NatsCarrier } from "../bus/nats-carrier.ts";
import { lockFolder } from "../storage/folder-lock.ts";
import { FolderGeneration } from "./folder-generation.ts";
import { tuneGarbageCollection } from "./garbage-collection.ts";
import { createLog } from "./log.ts";
import type { Options } from "./options.ts";
import { PlainClaim, SOLE_SERVICES } from "./plain-claim.ts";
import type { Endpoints, FollowService, StartService } from "./service.ts";
import { ServiceRun } from "./service-run.ts";

/** An owner that has not reached NATS, or its lease, by now counts as started, and goes on trying. */
const PROMPT_START_MS = 2000;

export interface RunningService {
  endpoints: Endpoints;
  /**
   * Resolves when an owner has lost or handed over its lease. Its thread or process must then end at once, and be started
   * again to become the standby. Rejects if the service could not be started after all.
   */
  steppedDown: Promise<void>;
  stop(): Promise<void>;
}

/** What each service's `entry.ts` exports as `run`. */
export type RunService = (options: Options) => Promise<RunningService>;

/** Runs a service. One that owns data first learns whether NATS has JetStream, since its folder may then be behind. */
export async function runService<Followed>(
  name: ServiceName,
  start: StartService<Followed>,
  options: Options,
  follow?: FollowService<Followed>,
): Promise<RunningService> {
  tuneGarbageCollection();
  const log = await createLog(name, options.logLevel);
  const nats = await openNats(name, options, log);
  const run = new ServiceRun(name, options, log, nats ?? new EmbeddedCarrier());
  let stop = (): Promise<void> => run.stopService();

  const serveWithoutLease = async (): Promise<void> => {
    await run.start(start);
    if (!SOLE_SERVICES.includes(name)) return;
    const folder = await FolderGeneration.open(name, run.context.data);
    if (!nats) return run.serveAs(await folder.raise(undefined));
    const claim = new PlainClaim(run.ungatedBus, {
      ...{ name, instance: run.context.instance, folder, generations: run.generations },
      onGranted: (generation) => run.serveAs(generation),
      onRefused: (problem) => run.refuse(problem),
    });
    stop = () => {
      claim.withdraw();
      return run.stopService();
    };
    void claim.make();
  };

  let onSteppedDown = (): void => {};
  const steppedDown = new Promise<void>((resolve) => {
    onSteppedDown = resolve;
  });
  const serveAsOwner = async (carrier: NatsCarrier): Promise<void> => {
    run.startsAfter = "JetStream to elect a leader";
    if (await hasJetStream(carrier, log)) {
      const { LeasedService } = await import("./leased-service.ts");
      const leased = await LeasedService.open(run, carrier, { start, follow, onSteppedDown });
      stop = () => leased.stop();
      return leased.serve();
    }
    if (options.standby) {
      throw new UserError(
        "A standby needs JetStream, which this NATS server does not offer. Start nats-server with -js, or leave out --standby.",
      );
    }
    run.startsAfter = "start-up";
    return serveWithoutLease();
  };

  try {
    await run.listen();
    const isOwner = OWNER_NAMES.includes(name);
    if (isOwner) await lockFolder(run.context.data.path);
    const serving = isOwner && nats ? serveAsOwner(nats) : serveWithoutLease();
    await (isOwner && nats ? Promise.race([serving, delay(PROMPT_START_MS, null, { ref: false })]) : serving);
    return {
      endpoints: run.service?.endpoints ?? {},
      steppedDown: Promise.race([steppedDown, serving.then(() => steppedDown)]),
      stop: () => stop().then(() => run.close()),
    };
  } catch (error) {
    await run.close();
    throw error;
  }
}

async function openNats(name: string, { nats, natsAccess }: Options, log: Logger): Promise<NatsCarrier | undefined> {
  if (nats === undefined) return undefined;
  const { NatsCarrier } = await import("../bus/nats-carrier.ts");
  return new NatsCarrier({
    url: nats,
    access: natsAccess,
    name: `swarmstage ${name}`,
    onTrouble: (message) => log.warn(message),
    onRecovery: (host) => log.info(`Connected to NATS at ${host}.`),
  });
}

/** Waits for a server that can say. Its greeting names JetStream whether or not that has a leader. */
async function hasJetStream(carrier: NatsCarrier, log: Logger): Promise<boolean> {
  for (let tries = 1; ; tries++) {
    const connection = await carrier.whenConnected();
    if (!connection.info?.jetstream) return false;
    const { isJetStreamDenied } = await import("../bus/jetstream.ts");
    const isDenied = await isJetStreamDenied(connection).catch(() => delay(250));
    if (isDenied)
      log.warn("This NATS user may not use JetStream, so nothing is replicated and there can be no standby.");
    if (isDenied !== undefined) return !isDenied;
    if (tries === 20) log.warn("Waiting for JetStream to elect a leader. Start most of the cluster's NATS nodes.");
  }
}
