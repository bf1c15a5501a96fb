import type { ProblemBoard } from "#contract/problems/board.ts";
import type { Loss } from "#core/traffic/loss.ts";
import { TIMEOUTS_MS } from "#runtime/service/timeouts.ts";
import { RECEIVE_BUFFER_BYTES } from "../network/receive-buffer.ts";
import type { Sockets } from "../network/sockets.ts";
import type { Receiver } from "./receiver.ts";
import type { Sender } from "./sender.ts";

/** The receive buffer should outlast a stall of this length. */
const STALL_S = 0.1;
/** Aircraft behind the same router have been heard by then, since they send a heartbeat each second. */
const ALONE_AFTER_MS = 1500;

const RAISE_BUFFER_LIMIT: Partial<Record<NodeJS.Platform, string>> = {
  linux: `sudo sysctl -w net.core.rmem_max=${RECEIVE_BUFFER_BYTES}`,
  darwin: `sudo sysctl -w kern.ipc.maxsockbuf=${2 * RECEIVE_BUFFER_BYTES}`,
};

/** How much a counter has grown since it last stood still for `TIMEOUTS_MS.problemClears`. */
class RecentGrowth {
  #total = 0;
  #totalBefore = 0;
  #grewAtMs = Number.NEGATIVE_INFINITY;

  /** Returns that growth, or 0 if the counter stands still. */
  update(total: number, nowMs: number): number {
    if (total > this.#total) this.#grewAtMs = nowMs;
    this.#total = total;
    if (total < this.#totalBefore || nowMs - this.#grewAtMs >= TIMEOUTS_MS.problemClears) this.#totalBefore = total;
    return total - this.#totalBefore;
  }
}

/** Recently lost packets. A gap must last from one check to the next, since its packet may only be late. */
class RecentLossCount {
  readonly #growth = new RecentGrowth();
  #lostAtLastCheck = 0;

  update(loss: Loss | undefined, nowMs: number): number {
    const lost = loss?.lost ?? 0;
    const count = this.#growth.update(Math.min(lost, this.#lostAtLastCheck), nowMs);
    this.#lostAtLastCheck = lost;
    return count;
  }
}

/** Raises and clears ingest's problems from its counters. */
export class ReceiverProblems {
  readonly #board: ProblemBoard;
  readonly #errors = new RecentGrowth();
  readonly #ldlinkLoss = new RecentLossCount();
  readonly #mavlinkLoss = new RecentLossCount();
  readonly #drops = new RecentGrowth();
  readonly #bufferTooSmall = new RecentGrowth();
  readonly #lostBySender = new WeakMap<Sender, number>();
  #latestLossySender = "";
  #bufferTooSmallChecks = 0;
  #aloneSinceMs: number | undefined;

  constructor(board: ProblemBoard) {
    this.#board = board;
  }

  check(receiver: Receiver, sockets: Sockets, nowMs: number): void {
    const errors = this.#errors.update(receiver.meter.parseErrors, nowMs);
    const params = receiver.latestError;
    this.#board.report("parseErrors", params && { count: errors, params });
    this.#checkLdlinkLoss(receiver, nowMs);
    const count = this.#mavlinkLoss.update(receiver.mavlink.loss(), nowMs);
    this.#board.report("mavlinkPacketLoss", { count, params: { sender: receiver.mavlink.latestLossySender } });
    this.#checkSimulated(receiver, nowMs);
    this.#checkSockets(sockets, receiver.meter.bytes.perSecond, nowMs);
  }

  /** Skybrush Server broadcasts its heartbeat, but forwards none of its drones. A link to it has problems of its own. */
  checkGroundStation(
    { latestGroundStation: latest, dronesHeardAtMs }: Receiver,
    hasServer: boolean,
    nowMs: number,
  ): void {
    const isRecent = (atMs: number): boolean => nowMs - atMs < TIMEOUTS_MS.problemClears;
    const isAlone = latest && isRecent(latest.atMs) && !isRecent(dronesHeardAtMs) && !hasServer;
    this.#aloneSinceMs = isAlone ? (this.#aloneSinceMs ?? nowMs) : undefined;
    const count = Number(nowMs - (this.#aloneSinceMs ?? nowMs) >= ALONE_AFTER_MS);
    this.#board.report("groundStationOnly", latest && { count, params: { address: latest.address } });
  }

  #checkSimulated({ mavlink: { latestSimulated: latest } }: Receiver, nowMs: number): void {
    const isHeard = latest !== undefined && nowMs - latest.atMs < TIMEOUTS_MS.problemClears;
    this.#board.report("simulatedAircraft", isHeard ? { count: 1, params: { sender: latest.sender } } : undefined);
  }

  #checkLdlinkLoss({ senders }: Receiver, nowMs: number): void {
    for (const sender of senders) {
      const lost = sender.ldlink.readLoss().loss?.lost ?? 0;
      if (lost > (this.#lostBySender.get(sender) ?? 0)) this.#latestLossySender = sender.name;
      this.#lostBySender.set(sender, lost);
    }
    const count = this.#ldlinkLoss.update(senders.loss(), nowMs);
    this.#board.report("packetLoss", { count, params: { sender: this.#latestLossySender } });
  }

  #checkSockets({ receiveBufferBytes, kernelDrops }: Sockets, bytesPerSecond: number, nowMs: number): void {
    const drops = this.#drops.update(kernelDrops.total ?? 0, nowMs);
    this.#board.report("kernelDrops", { count: drops, params: {} });

    if (bytesPerSecond * STALL_S > receiveBufferBytes) this.#bufferTooSmallChecks++;
    const needsMore = this.#bufferTooSmall.update(this.#bufferTooSmallChecks, nowMs) > 0 || drops > 0;
    const params = {
      grantedKb: String(Math.round(receiveBufferBytes / 1024)),
      askedKb: String(RECEIVE_BUFFER_BYTES / 1024),
      command: RAISE_BUFFER_LIMIT[process.platform] ?? "",
    };
    const matters = needsMore && receiveBufferBytes < RECEIVE_BUFFER_BYTES;
    this.#board.report("receiveBufferSmall", { count: Number(matters), params });
  }
}
