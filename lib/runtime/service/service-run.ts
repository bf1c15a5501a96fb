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
import { Bus, type BusOptions } from "../bus/bus.ts";
import type { Carrier } from "../bus/carrier.ts";
import { FencedCarrier } from "../bus/fenced-carrier.ts";
import { GatedCarrier } from "../bus/gated-carrier.ts";
import { Generations } from "../bus/generations.ts";
import { DataFolder } from "../storage/data-folder.ts";
import { type OpsServer, serveOps } from "./ops-server.ts";
import type { Options } from "./options.ts";
import { HEARTBEAT_MS, Peers } from "./peers.ts";
import { SOLE_SERVICES } from "./plain-claim.ts";
import { processMetrics } from "./process-metrics.ts";
import type { Service, ServiceContext, StandbyContext } from "./service.ts";
import { settingFlagsOf } from "./setting-flags.ts";
import { shareGenerations } from "./share-generations.ts";
import { VERSION } from "./version.ts";

/** One run of a service, with what all of them have: the bus, a heartbeat, metrics and health checks. */
export class ServiceRun {
  readonly name: ServiceName;
  readonly context: ServiceContext;
  readonly generations = new Generations();
  /** For heartbeats and claims. The service's own traffic passes only while it is the one that serves. */
  readonly ungatedBus: Bus;
  service: Service | undefined;
  /** Set while it serves, if a stage has only one such service. */
  generation: Generation | undefined;
  /** Set while its role is standby. */
  standby: { isUpToDate: boolean; changesBehind?: number | undefined } | undefined;
  /** What keeps the service from being started, in a few words. */
  startsAfter = "start-up";
  readonly #fenced: FencedCarrier;
  readonly #gate: GatedCarrier | undefined;
  readonly #busOptions: BusOptions;
  readonly #tasks = new AlignedScheduler(SYSTEM_TIMERS);
  readonly #settingFlags: ReturnType<typeof settingFlagsOf>;
  #ops: OpsServer | undefined;
  #starting: Promise<Service> | undefined;
  #stopping: Promise<void> | undefined;
  #refusal: Problem | undefined;
  #wasReady = false;

  constructor(name: ServiceName, options: Options, log: Logger, carrier: Carrier) {
    const { generations } = this;
    const isOnNats = options.nats !== undefined;
    const problems = new ProblemBoard(log);
    this.name = name;
    this.#settingFlags = settingFlagsOf(name, options);
    // The embedded bus has no fence, so a generation is heard there only after its first answers.
    this.#busOptions = { prefix: options.prefix, onError: warnOnce(log), ...(isOnNats && { generations }) };
    this.ungatedBus = new Bus(carrier, this.#busOptions);
    this.#fenced = new FencedCarrier(carrier, generations);
    this.#gate = isOnNats && SOLE_SERVICES.includes(name) ? new GatedCarrier(this.#fenced) : undefined;
    this.context = {
      ...{ options, log, problems },
      instance: options.instance ?? `${hostname().replace(/[^\w-]/g, "-")}-${process.pid}`,
      epoch: randomUUID(),
      bus: isOnNats ? new Bus(this.#gate ?? this.#fenced, this.#busOptions) : this.ungatedBus,
      metrics: processMetrics(),
      peers: new Peers(nowMs, generations),
      data: new DataFolder(resolve(options.dataDir, name), problems),
      every: (intervalMs, task) => this.#tasks.every(intervalMs, task),
    };
    const series = { name: "bus_connected", help: "Whether the service is on the bus." };
    this.context.metrics.gauge(series, () => Number(carrier.connected));
    const generation = { name: "generation", help: "The generation under which the service serves." };
    if (this.#gate) this.context.metrics.gauge(generation, () => this.generation?.number);
    if (isOnNats) shareGenerations(this.ungatedBus, generations);
  }

  async listen(): Promise<void> {
    const { options, metrics, problems, epoch, every } = this.context;
    const port = options.opsPort === 0 ? 0 : options.opsPort + SERVICE_NAMES.indexOf(this.name);
    this.#ops = await serveOps({ host: options.opsHost, port, metrics, waitingFor: () => this.#waitingFor() });
    this.ungatedBus.respond(ProblemService.method.acknowledge, ({ code }) => this.#acknowledge(code), {
      instance: epoch,
    });
    problems.onChange(() => this.beat());
    if (this.#gate) every(HEARTBEAT_MS, () => this.standby && !this.service && this.beat());
  }

  /** Starts the service. One that a stage has only one of stays off the bus until `serveAs`. */
  async start(start: (context: ServiceContext) => Promise<Service>): Promise<void> {
    if (this.#stopping) return;
    const { bus, peers, every, log } = this.context;
    this.#starting = start(this.context);
    this.service = await this.#starting;
    this.#followPeers(bus, peers);
    every(HEARTBEAT_MS, () => this.beat());
    this.beat();
    log.debug({ ops: this.#ops?.url }, "Started.");
  }

  /** May be called again, with a higher generation. */
  serveAs(generation: Generation): void {
    if (this.#stopping) return;
    const isFirst = this.generation === undefined;
    this.generation = generation;
    this.standby = undefined;
    this.#fenced.serveAs(generation);
    if (isFirst) this.#gate?.open();
    else this.beat();
  }

  /** A view of the stage for a run that does not serve yet. */
  observe(): StandbyContext & { close(): void } {
    const { options, log } = this.context;
    const gate = new GatedCarrier(this.#fenced);
    const bus = new Bus(gate, this.#busOptions);
    const peers = new Peers(nowMs, this.generations);
    const tasks = new AlignedScheduler(SYSTEM_TIMERS);
    this.#followPeers(bus, peers);
    gate.open();
    return {
      ...{ options, log, bus, peers },
      every: (intervalMs, task) => tasks.every(intervalMs, task),
      close() {
        tasks.clear();
        void gate.close();
      },
    };
  }

  /** From now on, the service sends and answers nothing. */
  silence(): void {
    void this.#gate?.close();
    this.#tasks.clear();
    this.generation = undefined;
    this.standby = undefined;
  }

  /** Stops the service for good, and goes on saying why. */
  refuse(problem: Problem): void {
    const { log, every } = this.context;
    this.silence();
    this.#refusal = problem;
    log.error({ problem: problem.code }, problem.message);
    this.stopService().catch((error: unknown) => log.error({ err: error }, "The service did not stop cleanly."));
    every(HEARTBEAT_MS, () => this.beat());
    this.beat();
  }

  stopService(): Promise<void> {
    this.#stopping ??= Promise.resolve(this.#starting).then(
      (service) => service?.stop?.(),
      () => {},
    );
    return this.#stopping;
  }

  beat(leaving = false): void {
    const { name, generation, standby } = this;
    const { options, instance, epoch, bus, problems } = this.context;
    const refusal = this.#refusal;
    this.#wasReady = this.#waitingFor() === undefined;
    if (!(this.service && bus.connected) && !refusal && !standby && !leaving) return;
    this.ungatedBus.publish(HeartbeatSchema, {
      ...{ name, instance, epoch, version: VERSION, url: this.#ops?.url, machine: hostname() },
      ...{ startedWith: options.startedWith, settingFlags: this.#settingFlags },
      ...{ generation, highestGenerations: this.generations.list(), standby },
      // To a program that knows no roles, a ready service is one that answers.
      ...{ ready: this.#wasReady && !standby, leaving, refused: refusal !== undefined },
      problems: refusal ? [refusal] : problems.list(),
    });
  }

  async close(): Promise<void> {
    if (this.service || this.standby || this.#refusal) this.beat(true);
    this.#tasks.clear();
    this.#ops?.close();
    await this.ungatedBus.close();
  }

  #followPeers(bus: Bus, peers: Peers): void {
    // A newcomer is answered at once, so that nobody waits a second to learn who is there.
    bus.subscribeRepeated(HeartbeatSchema, (heartbeat) => {
      const isNewcomer = peers.hear(heartbeat) && heartbeat.epoch !== this.context.epoch;
      if (isNewcomer || this.#wasReady !== (this.#waitingFor() === undefined)) this.beat();
    });
    bus.onConnect(() => this.beat());
  }

  #waitingFor(): string | undefined {
    if (this.#refusal) return `a restart, since another ${this.name} serves this prefix`;
    if (!this.ungatedBus.connected) return "NATS";
    if (this.standby) return this.standby.isUpToDate ? undefined : `a copy of the active ${this.name}'s data`;
    if (!this.service) return this.startsAfter;
    return this.context.bus.connected ? this.service.waitingFor?.() : "NATS";
  }

  #acknowledge(code: string): Record<string, never> {
    if (this.#refusal?.code === code) {
      this.#refusal.acknowledged = true;
      this.beat();
    } else if (!this.context.problems.acknowledge(code)) {
      throw new RequestFailure(404, runtimeMessages.noProblemToAcknowledge({ code: JSON.stringify(code) }));
    }
    return {};
  }
}

/** Rate-limited, so that a peer that sends 30 bad messages a second logs one line. */
function warnOnce(log: Logger): (error: unknown, subject: string) => void {
  const warned = new Set<string>();
  return (error, subject) => {
    log[warned.has(subject) ? "debug" : "error"]({ err: error, subject }, "A bus message could not be handled.");
    warned.add(subject);
  };
}
