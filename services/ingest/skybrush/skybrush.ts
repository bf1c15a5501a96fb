import { isDeepStrictEqual } from "node:util";
import { proxy } from "comlink";
import type { ReceiverSettings, SkybrushServer } from "#contract/api/config-schemas.ts";
import type { LinkState } from "#contract/limits/skybrush-limits.ts";
import { nowMs } from "#core/time/clock.ts";
import type { TrafficMeter } from "#core/traffic/traffic-meter.ts";
import type { ServerIds } from "#formats/flockwave/drone-ids.ts";
import type { TelemetryBatch } from "#formats/mavlink/batch.ts";
import { formatTarget } from "#runtime/network/udp-target.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { TIMEOUTS_MS } from "#runtime/service/timeouts.ts";
import { Thread } from "#runtime/threads/thread.ts";
import type { Receiver } from "../receiver/receiver.ts";
import type { IdStore } from "./id-store.ts";
import type { LinksEvent, LinksReport } from "./server-links.ts";
import { ServerStatus } from "./server-status.ts";
import type { skybrushCalls } from "./skybrush-thread.ts";
import type { UdpIds } from "./udp-ids.ts";

const RESTART_AFTER_MS = 1000;

type Context = Pick<ServiceContext, "log" | "problems">;
/** Each line of a large fleet is megabytes of objects, which every collection that meets it must copy. */
const YOUNG_GENERATION_MIB = 192;

type SkybrushThread = Thread<typeof skybrushCalls>;

/** What ingest offers. */
interface Ingest {
  readonly receiver: Pick<Receiver, "countError">;
  readonly udpIds: UdpIds;
  readonly serverMeter: TrafficMeter;
  servers: ServerStatus[];
  serverTelemetry(batch: Omit<TelemetryBatch, "positionTimes">): void;
  report(): void;
}

/** Reads the Skybrush Servers of the settings into ingest. While there are none, there is no thread. */
export class Skybrush {
  readonly #context: Context;
  readonly #ingest: Ingest;
  readonly #ids: IdStore;
  readonly #movedIds = new Set<number>();
  #servers: SkybrushServer[] = [];
  #thread: SkybrushThread | undefined;
  #failedAtMs = Number.NEGATIVE_INFINITY;
  #isAsking = false;

  constructor(context: Context, ingest: Ingest, ids: IdStore) {
    this.#context = context;
    this.#ingest = ingest;
    this.#ids = ids;
  }

  configure({ skybrushServers, enableInput }: ReceiverSettings): void {
    // Neither a start without the flag nor switching input off may cost the drones their ids.
    if (skybrushServers.length === 0 && this.#servers.length > 0) this.#ids.set([]);
    const servers = enableInput ? skybrushServers : [];
    // Every remedy for moved ids is a change of the servers.
    if (!isDeepStrictEqual(servers, this.#servers)) this.#movedIds.clear();
    this.#servers = servers;
    const known = this.#ingest.servers;
    this.#ingest.servers = this.#servers.map(
      (server) => known.find(({ address }) => address === formatTarget(server)) ?? new ServerStatus(server, nowMs()),
    );
    if (this.#servers.length > 0) this.#configureThread();
    else void this.#stopThread();
    this.#reportProblems();
  }

  /** Call it a few times a second. */
  tick(): void {
    const thread = this.#thread;
    if (!thread && this.#servers.length > 0 && nowMs() - this.#failedAtMs > RESTART_AFTER_MS) this.#configureThread();
    if (!thread || this.#isAsking) return;
    this.#isAsking = true;
    thread
      .call("takeReport")
      .then((report) => this.#hearReport(report))
      .catch((error) => this.#fail(thread, error))
      .finally(() => {
        this.#isAsking = false;
      });
  }

  /** Numbers the drones as another ingest does. */
  adopt(others: ServerIds[], hasPrecedence: boolean): void {
    const thread = this.#thread;
    thread?.call("adopt", others, hasPrecedence).catch((error) => this.#fail(thread, error));
  }

  async stop(): Promise<void> {
    this.#servers = [];
    await this.#stopThread();
    await this.#ids.saved();
  }

  #configureThread(): void {
    this.#thread ??= this.#startThread();
    const thread = this.#thread;
    thread.call("configure", this.#servers).catch((error) => this.#fail(thread, error));
  }

  #startThread(): SkybrushThread {
    const onCrash = (error: unknown): void => this.#fail(thread, error);
    const thread: SkybrushThread = new Thread(new URL("./skybrush-thread.js", import.meta.url), {
      onCrash,
      youngGenerationMib: YOUNG_GENERATION_MIB,
    });
    const setup = {
      storedIds: this.#ids.servers,
      udpIds: this.#ingest.udpIds.buffer,
      silenceMs: TIMEOUTS_MS.skybrushSilence,
    };
    const emit = (event: LinksEvent): void => {
      if (thread !== this.#thread) return;
      if (event.kind === "ids") this.#ids.set(event.servers);
      else this.#ingest.serverTelemetry(event.batch);
    };
    thread.call("start", setup, proxy(emit)).catch(onCrash);
    return thread;
  }

  async #stopThread(): Promise<void> {
    const thread = this.#thread;
    this.#thread = undefined;
    await thread?.stop();
  }

  #hearReport({ links, movedIds }: LinksReport): void {
    const { receiver, servers, serverMeter } = this.#ingest;
    let hasChanged = false;
    for (const link of links) {
      const status = servers.find(({ address }) => address === link.address);
      hasChanged ||= status?.state !== link.state;
      serverMeter.countDatagram(link.lines, link.bytes);
      status?.hear(link, nowMs(), (reason, count) => receiver.countError(link.address, reason, count));
    }
    for (const id of movedIds) this.#movedIds.add(id);
    if (hasChanged) this.#ingest.report();
    this.#reportProblems();
  }

  #reportProblems(): void {
    const { problems } = this.#context;
    const findingOf = (state: LinkState) => {
      const those = this.#ingest.servers.filter((server) => server.state === state);
      const address = those.map((server) => server.address).join(", ");
      return { count: those.length, params: { address, reason: those.at(0)?.reason ?? "" } };
    };
    problems.report("skybrushDown", findingOf("down"));
    problems.report("skybrushSignInNeeded", findingOf("signInNeeded"));
    problems.report("skybrushSignInRefused", findingOf("signInRefused"));
    const droneIds = Uint16Array.from(this.#movedIds).sort();
    problems.report("skybrushIdsMoved", { count: droneIds.length, droneIds, params: {} });
  }

  /** Calls to a thread that was stopped reject too, and that is no failure. */
  #fail(thread: SkybrushThread, error: unknown): void {
    if (thread !== this.#thread) return;
    this.#context.log.error({ err: error }, "The reader of Skybrush Servers has failed, and is started again.");
    this.#failedAtMs = nowMs();
    void this.#stopThread();
    for (const server of this.#ingest.servers) Object.assign(server, { state: "down", reason: "closed" });
    this.#reportProblems();
  }
}
