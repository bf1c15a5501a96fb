import { create } from "@bufbuild/protobuf";
import { nowMs } from "#core/time/clock.ts";
import { type Problem, type StageStatus, StageStatusSchema } from "#proto";
import type { ServiceContext } from "#runtime/service/service.ts";
import { anchorMessageOf } from "../anchor/anchor-commands.ts";
import { reviewAnchor } from "../anchor/anchor-problems.ts";
import type { IngestRegistry } from "../inputs/ingest-registry.ts";
import type { SwarmState } from "../swarm/swarm-state.ts";
import { HeardTwice } from "./heard-twice.ts";
import type { RecentLatency } from "./recent-latency.ts";
import { RecentLoss } from "./recent-loss.ts";
import { CachedRollCall } from "./roll-call.ts";

/** How long dropped frames stay a problem. */
const DROPS_STAND_MS = 10_000;

export interface StatusParts {
  state: SwarmState;
  ingests: IngestRegistry;
  latency: RecentLatency;
  goneServices(): string[];
}

/** The figures of the whole stage, and the problems of every service in one list. */
export class StatusReporter {
  readonly #context: ServiceContext;
  readonly #parts: StatusParts;
  readonly #recentLoss = new RecentLoss();
  readonly #roll = new CachedRollCall();
  readonly #heardTwice = new HeardTwice();
  #publishedCodes = "";

  constructor(context: ServiceContext, parts: StatusParts) {
    this.#context = context;
    this.#parts = parts;
  }

  current(): StageStatus {
    const { state, ingests, latency } = this.#parts;
    const swarm = state.live;
    const { connected, connecting, lost } = state.membership;
    return create(StageStatusSchema, {
      connectedDrones: connected.length,
      connectingDrones: connecting.length,
      lostDrones: lost.length,
      traffic: ingests.traffic(nowMs()),
      averageLatencyMs: latency.averageMs,
      problems: this.#allProblems(),
      heartbeatTimeoutS: swarm.settings.heartbeatTimeoutS,
      smoothing: swarm.settings.smoothing,
      expectedIds: swarm.settings.expectedIds,
      epoch: this.#context.epoch,
      ...state.site,
      anchor: anchorMessageOf(swarm.fleet.anchor.record),
      kernelDrops: ingests.kernelDrops(nowMs()),
      recentLossPercent: this.#recentLoss.percent,
      udpPorts: ingests.running(nowMs()).flatMap(({ udpPort }) => (udpPort > 0 ? [udpPort] : [])),
    });
  }

  publish(): void {
    const status = this.current();
    this.#publishedCodes = codesOf(status.problems);
    this.#context.bus.publish(StageStatusSchema, status);
  }

  /**
   * Looks for state's own problems, and publishes at once if any service's problem has come, gone, been acknowledged
   * or names other aircraft.
   */
  review(): void {
    const { problems } = this.#context;
    const { state, ingests, goneServices } = this.#parts;
    const swarm = state.live;
    // A real aircraft matters even while a backend hides it.
    const lostLive = swarm.drones.membership.lost.filter(
      (id) => !state.driven.owners[id] || swarm.fleet.aircraft.has(id),
    );
    const replayed = state.driven.drones;
    const lost = unionOf(lostLive, replayed.membership.lost);
    const timeoutS = String(swarm.settings.heartbeatTimeoutS);
    const stale = unionOf(swarm.drones.withStalePosition(nowMs()), replayed.withStalePosition(nowMs()));
    const gone = goneServices();
    const isDropping = nowMs() - ingests.lastDropAtMs < DROPS_STAND_MS;

    problems.report("dronesLost", { count: lost.length, droneIds: lost, params: { timeoutS } });
    problems.report("positionStale", { count: stale.length, droneIds: stale, params: {} });
    problems.report("serviceDown", { count: gone.length, params: { services: gone.join(", ") } });
    problems.report("framesDropped", { count: isDropping ? ingests.droppedFrames : 0, params: {} });
    problems.report("senderConflict", swarm.ingests.conflict(nowMs()));
    problems.report("aircraftHeardTwice", this.#heardTwice.finding(swarm.fleet.aircraft, nowMs()));
    reviewAnchor(swarm.fleet, problems, nowMs());

    const { expected = 0, missingIds = [] } = this.#roll.of(swarm) ?? {};
    const params = { present: String(expected - missingIds.length), expected: String(expected) };
    problems.report("dronesMissing", { count: missingIds.length, droneIds: missingIds, params });

    const { packets, lostPackets = 0 } = ingests.traffic(nowMs());
    this.#recentLoss.sample({ atMs: nowMs(), packets, lost: lostPackets }, ingests.sources(nowMs()));
    if (codesOf(this.#allProblems()) !== this.#publishedCodes) this.publish();
  }

  /** The worst first. */
  #allProblems(): Problem[] {
    const { peers, problems, epoch } = this.#context;
    const reported = peers.withStandbys().flatMap((peer) => (peer.epoch === epoch ? [] : peer.problems));
    // A gateway reports that state is down until it has had this status.
    const others = reported.filter(({ code }) => code !== "serviceDown");
    const all = [...problems.list(), ...others];
    // Every service that uses JetStream reports its quorum.
    const firstNoQuorum = all.find(({ code }) => code === "noQuorum");
    return all
      .filter((problem) => problem.code !== "noQuorum" || problem === firstNoQuorum)
      .sort((a, b) => b.severity - a.severity || Number(a.code > b.code) - Number(a.code < b.code));
  }
}

function unionOf(some: Iterable<number>, others: Iterable<number>): Uint16Array {
  return Uint16Array.from(new Set([...some, ...others])).sort();
}

function codesOf(problems: Problem[]): string {
  return problems.map(({ code, acknowledged, params }) => `${code} ${acknowledged} ${params.ids}`).join();
}
