import { fork } from "node:child_process";
import { readFileSync } from "node:fs";
import { Worker } from "node:worker_threads";
import type { HostCommand, HostEvent } from "./messages.ts";

const ENTRY = new URL("./host-entry.js", import.meta.url);

/** A thread or a process in which one service runs. */
export interface Host {
  send(command: HostCommand): void;
  kill(): void;
  /** Whether a signal is known to have stopped it. Only Linux tells. */
  isSuspended(): boolean;
  /** Resolves, to the reason, when it has ended. */
  ended: Promise<string>;
}

export function hostInThread(name: string, onEvent: (event: HostEvent) => void): Host {
  const worker = new Worker(ENTRY, { name });
  let crash: string | undefined;
  worker.on("message", onEvent);
  worker.on("error", (error) => {
    crash = error.stack ?? String(error);
  });
  return {
    send: (command) => worker.postMessage(command),
    kill: () => void worker.terminate(),
    isSuspended: () => false,
    ended: new Promise((resolve) => worker.once("exit", (code) => resolve(crash ?? `exit code ${code}`))),
  };
}

export function hostInProcess(name: string, onEvent: (event: HostEvent) => void): Host {
  // The arguments are only there to name the process in `ps`.
  const child = fork(ENTRY, ["service", name]);
  child.on("message", onEvent);
  return {
    // Sending fails if the process has just died, which `ended` reports.
    send: (command) => void child.send(command, () => {}),
    kill: () => void child.kill("SIGKILL"),
    isSuspended: () => isSuspended(child.pid),
    ended: new Promise((resolve) => {
      child.once("exit", (code, signal) => resolve(signal ?? `exit code ${code}`));
      child.once("error", (error) => resolve(error.message));
    }),
  };
}

function isSuspended(pid: number | undefined): boolean {
  try {
    return /^State:\s+T/m.test(readFileSync(`/proc/${pid}/status`, "latin1"));
  } catch {
    return false;
  }
}
