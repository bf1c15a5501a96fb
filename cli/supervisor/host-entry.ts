// The entry point of a supervised service, as a worker thread or as a child process.
import { parentPort } from "node:worker_threads";
import type { RunningService } from "#runtime/service/run-service.ts";
import { exitSignal } from "../process/exit-signal.ts";
import { launch } from "./launch.ts";
import type { HostCommand, HostEvent } from "./messages.ts";

let running: Promise<RunningService | undefined> | undefined;
let isStopping = false;

function report(message: HostEvent): void {
  if (parentPort) parentPort.postMessage(message);
  else if (process.connected) process.send?.(message);
}

async function start({ name, options }: HostCommand & { type: "start" }): Promise<RunningService | undefined> {
  try {
    const service = await launch(name, options);
    report({ type: "started", endpoints: service.endpoints });
    service.steppedDown.then(startAfresh, refuse);
    return service;
  } catch (error) {
    return refuse(error);
  }
}

function refuse(error: unknown): undefined {
  // Each service's bundle has its own copy of the class.
  if (!(error instanceof Error && error.name === "UserError")) throw error;
  report({ type: "refused", reason: error.message });
}

function startAfresh(): void {
  report({ type: "steppedDown" });
  process.exit(0);
}

async function stop(): Promise<void> {
  if (isStopping) return;
  isStopping = true;
  await (await running)?.stop();
  process.exit(0);
}

function handle(command: HostCommand): void {
  if (command.type === "start") running = start(command);
  else if (command.type === "ping") report({ type: "pong" });
  else void stop();
}

if (parentPort) {
  parentPort.on("message", handle);
} else {
  process.on("message", handle);
  // The supervisor is gone, even by `kill -9`.
  process.on("disconnect", stop);
  void exitSignal().then(stop);
}
