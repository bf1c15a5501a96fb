import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { handOverMessages } from "#contract/messages/hand-over.ts";
import { problemOf } from "#contract/problems/board.ts";
import { messageOf } from "#core/errors/caught.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { ClaimService, type Heartbeat, LeaseService, type Problem } from "#proto";
import { JetStream } from "../bus/jetstream.ts";
import type { NatsCarrier } from "../bus/nats-carrier.ts";
import { HeldLease } from "../lease/held-lease.ts";
import { type Holder, LEASE_INTERVAL_MS, type LeaseEntry, LeaseKey } from "../lease/lease-key.ts";
import { LeaseObserver } from "../lease/lease-observer.ts";
import { RECORD_FOLDER } from "../replica/folder-scan.ts";
import { openReplica, type Replica } from "../replica/replica.ts";
import { DataFolder } from "../storage/data-folder.ts";
import { FolderGeneration } from "./folder-generation.ts";
import type { FollowService, StartService } from "./service.ts";
import type { ServiceRun } from "./service-run.ts";
import { ANSWER_MS, askGeneration } from "./share-generations.ts";

/** After a take-over that failed, so that another standby gets its turn. */
const RETRY_MS = 1000;
const TOOK_OVER_SHOWN_MS = 600_000;

const { findHolder } = ClaimService.method;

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
  readonly #followed: (() => Followed) | undefined;
  #lease: HeldLease | undefined;
  #stopAnswering: (() => void) | undefined;
  /** One has served without the lease, so JetStream lacks its changes. */
  #isBypassed = false;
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
    this.#followed = parts.follow?.(this.#stage);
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

  get #isUpToDate(): boolean {
    return this.#replica.isUpToDate && !this.#isBypassed;
  }

  #isReadyStandby({ name, standby }: Heartbeat): boolean {
    return name === this.#run.name && standby?.isUpToDate === true;
  }

  /** Returns the lease, if this has taken it. */
  async #consider(entry: LeaseEntry, folder: FolderGeneration): Promise<(Holder & { revision: number }) | undefined> {
    const run = this.#run;
    const { holder } = entry;
    const unleased = await this.#findUnleased();
    this.#isBypassed = unleased !== undefined || (this.#isBypassed && !this.#observer.isHolderAnswering);
    const isHeld = this.#observer.isHolderAnswering || unleased !== undefined;
    const isMine = holder?.epoch === this.#me.epoch;
    if (!run.standby && !isMine) {
      const rival = isHeld
        ? (unleased ?? holder)
        : this.#stage.peers.withStandbys().find((p) => this.#isReadyStandby(p));
      const isPassedOver = holder?.released?.successor !== undefined && !this.#observer.isFree;
      if (rival || isPassedOver) {
        const isCopy = (await this.#replica.relation()) === "same" || (await this.#replica.isAhead());
        if (!isCopy && rival) return this.#refuseAsSecond(rival.instance);
        if (isCopy && (isHeld || isPassedOver)) this.#standBy();
      }
    }
    if (!this.#observer.isFree || unleased) return undefined;
    if (run.standby && !this.#isUpToDate) {
      const hasServedLast = holder?.folder === this.#me.folder && !this.#isBypassed;
      if (!(hasServedLast && (await this.#replica.isAhead()))) return undefined;
    }
    if (!run.standby && (await this.#replica.relation()) === "replaced") return this.#refuseAsReplaced();

    const stored = Math.max(holder?.generation ?? 0, await this.#replica.headGeneration());
    const generation = Math.max(stored + 1, folder.nextNumber(run.generations.highest(run.name)));
    if (this.#isOver) return undefined;
    const revision = await this.#key.write({ ...this.#me, generation }, entry.revision);
    return revision === undefined ? undefined : { ...this.#me, generation, revision };
  }

  /** One that serves without the lease: JetStream has lost that, or is new to this NATS, or is denied to its user. */
  async #findUnleased(): Promise<{ instance: string } | undefined> {
    const { name, ungatedBus } = this.#run;
    // A silent holder would not answer this either, and the wait would delay the take-over.
    if (this.#observer.isHolderAnswering || this.#observer.isHolderSilent) return undefined;
    return ungatedBus.request(findHolder, {}, { instance: name, timeoutMs: ANSWER_MS }).catch(() => undefined);
  }

  #refuseAsSecond(first: string): undefined {
    const { name, context } = this.#run;
    const params = { service: name, second: context.instance, first };
    this.#refuse(problemOf(name === "state" ? "secondState" : "secondService", { count: 1, params }));
  }

  #refuseAsReplaced(): undefined {
    const { name, context } = this.#run;
    const params = { service: name, instance: context.instance, file: join(context.data.path, RECORD_FOLDER) };
    this.#refuse(problemOf("serviceSuperseded", { count: 1, params }));
  }

  #refuse(problem: Problem): void {
    this.#isOver = true;
    this.#stage.close();
    this.#run.refuse(problem);
  }

  #standBy(): void {
    this.#run.context.log.info("Standing by.");
    this.#run.standby = { isUpToDate: false };
    this.#replica.mirror();
    this.#run.beat();
  }

  #report(): void {
    const run = this.#run;
    if (this.#isOver) return;
    run.context.problems.report("noQuorum", this.#hasQuorum ? undefined : { count: 1, params: {} });
    if (this.#lease || !run.standby || run.standby.isUpToDate === this.#isUpToDate) return;
    run.standby = { isUpToDate: this.#isUpToDate };
    run.beat();
  }

  async #takeOver(
    { revision, ...holder }: Holder & { revision: number },
    predecessor: Holder | undefined,
    folder: FolderGeneration,
  ): Promise<void> {
    const run = this.#run;
    const { log, problems, every, epoch, instance, bus, peers } = run.context;
    const wasStandby = run.standby !== undefined;
    const lease = new HeldLease(this.#key, holder, revision, (reason) => void this.#stepDown(reason));
    this.#lease = lease;
    if (this.#isOver) return lease.release();
    try {
      await this.#replica.takeOver(holder.generation, { keepsOtherData: !wasStandby });
    } catch (error) {
      await lease.release();
      await delay(RETRY_MS);
      return this.#stepDown(`It could not take over its data (${messageOf(error)})`);
    }
    const generation = await folder.raise(run.generations.highest(run.name), holder.generation);
    if (this.#isOver) return;
    // A restart may get the lease before a standby does, and the stage must go on just the same.
    holder.hasStandby = wasStandby || (predecessor?.hasStandby && !predecessor.released);
    const followed = holder.hasStandby ? this.#followed?.() : undefined;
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
    // For a newcomer that cannot read the lease.
    this.#stopAnswering = bus.respond(findHolder, () => ({ instance, generation }), { instance: run.name });
    every(LEASE_INTERVAL_MS, () => {
      holder.hasStandby ||= peers.withStandbys().some((peer) => this.#isReadyStandby(peer));
      this.#report();
    });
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
    this.#stopAnswering?.();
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
    this.#run.context.log.warn(`${reason}, so it starts again.`);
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
