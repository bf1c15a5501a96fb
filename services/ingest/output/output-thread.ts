// The thread behind `Output`. It encodes the swarm and sends it to each target.
import { MAX_DRONES } from "#core/drones/columns.ts";
import { formatTarget, type Target } from "#runtime/network/udp-target.ts";
import { exposeCalls } from "#runtime/threads/thread.ts";
import type { Snapshot } from "./change-tracker.ts";
import { type SharedOutputState, TargetSender } from "./target-sender.ts";

export interface OutputHealth {
  failures: Array<{ target: string; reason: string }>;
  /** Drones that are not re-sent because they came from a stage's output. */
  relayedDrones: number;
}

const shared: SharedOutputState = { ownPorts: [], relayedAtMs: new Float64Array(MAX_DRONES), mark: 0 };
let senders: TargetSender[] = [];

export const outputCalls = exposeCalls({
  /** A target that stays keeps its sender, and so its source port and its sequence numbers. */
  setTargets(targets: Target[], ownPorts: number[], atMs: number): void {
    shared.ownPorts = ownPorts;
    const before = new Map(senders.map((sender) => [formatTarget(sender.target), sender]));
    senders = targets.map((target) => before.get(formatTarget(target)) ?? new TargetSender(target, atMs, shared));
    for (const sender of before.values()) if (!senders.includes(sender)) void sender.close();
  },

  markRelayed(ids: Uint16Array, atMs: number): void {
    for (const id of ids) shared.relayedAtMs[id] = atMs;
  },

  send(swarm: Snapshot, mark: number): void {
    shared.mark = mark;
    for (const sender of senders) sender.offer(swarm);
  },

  health: (relayedSinceMs: number): OutputHealth => ({
    failures: senders.flatMap(({ target, fault }) => (fault ? [{ target: formatTarget(target), reason: fault }] : [])),
    relayedDrones: shared.relayedAtMs.reduce((count, atMs) => count + Number(atMs > relayedSinceMs), 0),
  }),
});
