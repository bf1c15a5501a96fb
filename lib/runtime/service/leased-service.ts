import { hostname } from "node:os";
import { setTimeout as delay } from "node:timers/promises";
import { handOverMessages } from "#contract/messages/hand-over.ts";
import { problemOf } from "#contract/problems/board.ts";
import { messageOf } from "#core/errors/caught.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { type Heartbeat, LeaseService } from "#proto";
import { JetStream } from "../bus/jetstream.ts";
import type { NatsCarrier } from "../bus/nats-carrier.ts";
import { HeldLease } from "../lease/held-lease.ts";
import { type Holder, LEASE_INTERVAL_MS, type LeaseEntry, LeaseKey } from "../lease/lease-key.ts";
import { LeaseObserver } from "../lease/lease-observer.ts";
import { openReplica, type Replica } from "../replica/replica.ts";
import { DataFolder } from "../storage/data-folder.ts";
import { FolderGeneration } from "./folder-generation.ts";
import type { FollowService, StartService } from "./service.ts";
import type { ServiceRun } from "./service-run.ts";
import { askGeneration } from "./share-generations.ts";

/** After a take-over that failed, so that another standby gets its turn. */
const RETRY_MS = 1000;
const TOOK_OVER_SHOWN_MS = 600_000;

export interface LeasedParts<Followed> {
  start: StartService<Followed>;
  follow: FollowService<Followed> | undefined;
  onSteppedDown(): void;
}

/** An owner of data on JetStream. It waits for the lease, as a standby if another has it, and serves until it loses it. */
export class LeasedService<Followed> {
  readonly #run: ServiceRun;
  readonly #parts: LeasedParts<Followed>;
  readonly #key: LeaseKey;
  readonly #me: Omit<Holder, "generation">;
  readonly #observer: LeaseObserver;
  readonly #stage: ReturnType<ServiceRun["observe"]>;
  readonly #replica: Replica;
  #followed: (() => Followed) | undefined;
  #lease: HeldLease | undefined;
  #takeOvers = 0;
  #isOver = false;
  #stopping: Promise<void> | undefined;

  static async open<Followed>(run: ServiceRun, carrier: NatsCarrier, parts: LeasedParts<Followed>) {
    const { options, data, problems, log, metrics } = run.context;
    const jetStream = new JetStream(carrier, options.prefix);
    const replica = await openReplica({
      ...{ jetStream, name: run.name, folder: data.path, problems, log, metrics },
      onFenced: () => void leased.#stepDown("Another has taken over its data"),
    });
    const leased: LeasedService<Followed> = new LeasedService(run, new LeaseKey(jetStream, run.name), replica, parts);
    return leased;
  }

  private constructor(run: ServiceRun, key: LeaseKey, replica: Replica, parts: LeasedParts<Followed>) {
    const { epoch, instance, data } = run.context;
    this.#run = run;
    this.#parts = parts;
    this.#key = key;
    this.#replica = replica;
    this.#me = { epoch, instance, folder: `${hostname()}:${data.path}` };
    this.#observer = new LeaseObserver(key, run.ungatedBus, this.#me);
    this.#stage = run.observe();
    run.ungatedBus.respond(LeaseService.method.ping, () => ({}), { instance: epoch });
    this.#exposeMetrics();
  }

  /** Resolves once it serves, has refused to, or was stopped. */
  async serve(): Promise<void> {
    const run = this.#run;
    const { options, data, log } = run.context;
    const folder = await FolderGeneration.open(run.name, data);
    await askGeneration(run.ungatedBus, run.generations, run.name);
    run.startsAfter = "its lease";
    if (options.standby) this.#standBy();
    while (!this.#isOver) {
      const entry = await this.#observer.observe();
      const taken = await (entry && this.#consider(entry, folder))?.catch((error: unknown) => {
        log.debug(`JetStream did not answer: ${messageOf(error)}`);
      });
      if (entry && taken) return this.#takeOver(taken, entry.holder, folder);
      this.#report();
      await delay(LEASE_INTERVAL_MS);
    }
  }

  /** A ready standby follows at once. */
  stop(): Promise<void> {
    const successor = this.#run.context.peers.withStandbys().find((peer) => this.#isReadyStandby(peer));
    this.#stopping ??= this.#leave(successor?.epoch);
    return this.#stopping;
  }

  get #hasQuorum(): boolean {
    return (this.#lease ?? this.#observer).hasQuorum;
  }

  #isReadyStandby({ name, standby }: Heartbeat): boolean {
    return name === this.#run.name && standby?.isUpToDate === true;
  }

  /** Returns the lease, if this has taken it. */
  async #consider(entry: LeaseEntry, folder: FolderGeneration): Promise<(Holder & { revision: number }) | undefined> {
    const run = this.#run;
    const { holder } = entry;
    // JetStream may have lost the lease of one that serves.
    const active = this.#stage.peers.list().find(({ name, generation }) => name === run.name && generation);
    const isHeld = this.#observer.isHolderAnswering || (!holder && active !== undefined);
    const isMine = holder?.epoch === this.#me.epoch;
    if (!run.standby && !isMine) {
      const rival = isHeld ? (holder ?? active) : this.#stage.peers.withStandbys().find((p) => this.#isReadyStandby(p));
      const isPassedOver = holder?.released?.successor !== undefined && !this.#observer.isFree;
      if (rival || isPassedOver) {
        const isCopy = (await this.#replica.relation()) === "same";
        if (!isCopy && rival) return this.#refuse(rival.instance);
        if (isCopy && (isHeld || isPassedOver)) this.#standBy();
      }
    }
    if (!this.#observer.isFree || (!holder && isHeld) || (run.standby && !this.#replica.isUpToDate)) return undefined;

    const stored = Math.max(holder?.generation ?? 0, await this.#replica.headGeneration());
    const generation = Math.max(stored + 1, folder.nextNumber(run.generations.highest(run.name)));
    if (this.#isOver) return undefined;
    const revision = await this.#key.write({ ...this.#me, generation }, entry.revision);
    return revision === undefined ? undefined : { ...this.#me, generation, revision };
  }

  #refuse(first: string): undefined {
    const { name, context } = this.#run;
    const params = { service: name, second: context.instance, first };
    this.#isOver = true;
    this.#stage.close();
    this.#run.refuse(problemOf(name === "state" ? "secondState" : "secondService", { count: 1, params }));
  }

  #standBy(): void {
    this.#run.context.log.info("Standing by.");
    this.#run.standby = { isUpToDate: false };
    this.#followed = this.#parts.follow?.(this.#stage);
    this.#replica.mirror();
    this.#run.beat();
  }

  #report(): void {
    const run = this.#run;
    if (this.#isOver) return;
    run.context.problems.report("noQuorum", this.#hasQuorum ? undefined : { count: 1, params: {} });
    if (this.#lease || !run.standby || run.standby.isUpToDate === this.#replica.isUpToDate) return;
    run.standby = { isUpToDate: this.#replica.isUpToDate };
    run.beat();
  }

  async #takeOver(
    { revision, ...holder }: Holder & { revision: number },
    predecessor: Holder | undefined,
    folder: FolderGeneration,
  ): Promise<void> {
    const run = this.#run;
    const { options, log, problems, every, epoch, bus } = run.context;
    const wasStandby = run.standby !== undefined;
    const lease = new HeldLease(this.#key, holder, revision, ({ instance }) => {
      void this.#stepDown(`${instance} has taken its lease`);
    });
    this.#lease = lease;
    if (this.#isOver) return lease.release();
    try {
      // `start` is a whole stage, so a new folder is a new stage. A single service with an empty one is a replacement.
      const isOwnStage = !wasStandby && options.startedWith.length > 0;
      await this.#replica.takeOver(holder.generation, { keepsOtherData: !wasStandby, isOwnStage });
    } catch (error) {
      await lease.release();
      await delay(RETRY_MS);
      return this.#stepDown(`It could not take over its data (${messageOf(error)})`);
    }
    const generation = await folder.raise(run.generations.highest(run.name), holder.generation);
    if (this.#isOver) return;
    const followed = this.#followed?.();
    this.#stage.close();
    const data = new DataFolder(run.context.data.path, problems, this.#replica);
    await run
      .start((context) => this.#parts.start({ ...context, data }, followed))
      .catch(async (error: unknown) => {
        await lease.release();
        throw error;
      });
    const checkGeneration = (): void => {
      if (run.generations.isOutdated(generation)) void this.#stepDown("A later generation serves");
    };
    run.generations.onRise(checkGeneration);
    checkGeneration();
    if (this.#isOver) return;
    bus.respond(LeaseService.method.handOver, ({ successorEpoch }) => this.#handOver(successorEpoch), {
      instance: epoch,
    });
    every(LEASE_INTERVAL_MS, () => this.#report());
    run.serveAs(generation);
    if (!wasStandby || predecessor?.folder === this.#me.folder) return;

    this.#takeOvers++;
    log.info({ generation: generation.number }, "Took over.");
    if (predecessor?.released) return;
    problems.report("tookOver", { count: 1, params: { service: run.name, machine: hostname() } });
    setTimeout(() => problems.report("tookOver", undefined), TOOK_OVER_SHOWN_MS).unref();
  }

  #handOver(successor: string): Record<string, never> {
    const { name } = this.#run;
    if (!this.#hasQuorum) throw new RequestFailure(503, handOverMessages.handOverWithoutQuorum({ service: name }));
    // After the answer has gone.
    setImmediate(async () => {
      if (this.#stopping || this.#isOver) return;
      this.#run.context.log.info("Handing over to the standby.");
      this.#stopping = this.#leave(successor);
      await this.#stopping;
      await this.#run.close();
      this.#parts.onSteppedDown();
    });
    return {};
  }

  /** With a successor the service is not stopped, since that would end its show and its recording. */
  async #leave(successor: string | undefined): Promise<void> {
    const run = this.#run;
    const warn = (error: unknown): void => run.context.log.warn(`Its last changes may be lost: ${messageOf(error)}`);
    this.#isOver = true;
    this.#stage.close();
    if (successor && run.generation && this.#hasQuorum) {
      run.silence();
      await Promise.resolve(run.service?.handOver?.()).catch(warn);
    } else await run.stopService();
    await this.#replica.close().catch(warn);
    await this.#lease?.release(successor);
  }

  /** The service is not stopped either, since all that it would still write or say is out of date. */
  async #stepDown(reason: string): Promise<void> {
    if (this.#isOver) return;
    this.#isOver = true;
    this.#stopping = Promise.resolve();
    this.#run.silence();
    this.#run.context.log.warn(`${reason}, so it starts again as the standby.`);
    await this.#run.close();
    this.#parts.onSteppedDown();
  }

  #exposeMetrics(): void {
    const run = this.#run;
    const { metrics } = run.context;
    metrics.gauge({ name: "role", help: "Whether the service is active or a standby.", label: "role" }, () => ({
      ...(run.standby && { standby: 1 }),
      ...(run.generation && { active: 1 }),
    }));
    metrics.counter({ name: "takeovers_total", help: "Times that this standby took over." }, () => this.#takeOvers);
    metrics.gauge({ name: "jetstream_quorum", help: "Whether JetStream answers." }, () => Number(this.#hasQuorum));
    metrics.gauge(
      { name: "standby_ready", help: "Whether this standby could take over." },
      () => run.standby && Number(run.standby.isUpToDate),
    );
  }
}
