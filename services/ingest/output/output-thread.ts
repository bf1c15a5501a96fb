// The thread behind Output. It encodes and sends, and runs until it is terminated.
import { parentPort } from "node:worker_threads";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { nowMs } from "#core/time/clock.ts";
import { formatTarget, type Target } from "#runtime/network/udp-target.ts";
import { PROBLEM_CLEARS_AFTER_MS } from "../receiver/receiver-problems.ts";
import type { Snapshot } from "./change-tracker.ts";
import { type SharedOutputState, TargetSender } from "./target-sender.ts";

export type OutputOrder =
  | { kind: "aim"; targets: Target[]; ownPorts: number[]; atMs: number }
  | { kind: "relayed"; ids: Uint16Array; atMs: number }
  | { kind: "send"; swarm: Snapshot; mark: number };

export type OutputAnswer =
  { kind: "taken" } | { kind: "health"; failures: Array<{ target: string; reason: string }>; relayedDrones: number };

const HEALTH_INTERVAL_MS = 250;

if (!parentPort) throw new Error("output-thread runs only as a worker thread: use Output");
const parent = parentPort;
const answer = (message: OutputAnswer): void => parent.postMessage(message);

const shared: SharedOutputState = { ownPorts: [], relayedAtMs: new Float64Array(MAX_DRONES), mark: 0 };
let senders: TargetSender[] = [];

/** A target that stays keeps its sender, and so its source port and its sequence numbers. */
function aim(targets: Target[], atMs: number): void {
  const before = new Map(senders.map((sender) => [formatTarget(sender.target), sender]));
  senders = targets.map((target) => before.get(formatTarget(target)) ?? new TargetSender(target, atMs, shared));
  for (const sender of before.values()) if (!senders.includes(sender)) void sender.close();
}

parent.on("message", (order: OutputOrder) => {
  if (order.kind === "aim") {
    shared.ownPorts = order.ownPorts;
    aim(order.targets, order.atMs);
  } else if (order.kind === "relayed") {
    for (const id of order.ids) shared.relayedAtMs[id] = order.atMs;
  } else {
    shared.mark = order.mark;
    for (const sender of senders) sender.offer(order.swarm);
    answer({ kind: "taken" });
  }
});

setInterval(() => {
  const latelyMs = nowMs() - PROBLEM_CLEARS_AFTER_MS;
  answer({
    kind: "health",
    failures: senders.flatMap(({ target, fault }) => (fault ? [{ target: formatTarget(target), reason: fault }] : [])),
    relayedDrones: shared.relayedAtMs.reduce((count, atMs) => count + Number(atMs > latelyMs), 0),
  });
}, HEALTH_INTERVAL_MS);
