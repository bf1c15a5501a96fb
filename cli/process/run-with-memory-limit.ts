// The commands that read users' files do so in a thread with a memory limit, as the services do.
import { mkdtemp } from "node:fs/promises";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Worker } from "node:worker_threads";
import { discard } from "#runtime/storage/discard.ts";
import { threadMemoryMib } from "#runtime/threads/memory-limit.ts";
import { describeFailure } from "../terminal/failure.ts";
import { EXIT_SIGNALS } from "./exit-signal.ts";
import type { ThreadNotice, ThreadRequest } from "./typed-lines.ts";

/** Runs `main` again with the same arguments, and ends as it does. Its temporary files go, however it ends. */
export async function runWithMemoryLimit(main: URL, failureCode: number): Promise<void> {
  // Most files need no temporary folder, so a failure here is reported only when one is used.
  const scratch = await mkdtemp(join(tmpdir(), "swarmstage-")).catch(() => undefined);
  const thread = new Worker(main, {
    argv: process.argv.slice(2),
    env: { ...process.env, ...(scratch && { TMPDIR: scratch, TEMP: scratch }) },
    resourceLimits: { maxOldGenerationSizeMb: threadMemoryMib() },
  });
  let endsItself = false;
  let hasFailed = false;
  let endedBy: NodeJS.Signals | undefined;
  const interrupt = (signal: NodeJS.Signals): void => {
    if (endsItself) thread.postMessage("stop" satisfies ThreadNotice);
    else {
      endedBy ??= signal;
      void thread.terminate();
    }
  };
  const fail = (error: unknown): void => {
    console.error(describeFailure(error) ?? error);
    hasFailed = true;
  };
  for (const signal of EXIT_SIGNALS) process.on(signal, interrupt);
  thread.on("error", fail).on("message", (request: ThreadRequest) => {
    if (request === "endsItself") endsItself = true;
    else passLinesTo(thread);
  });
  // A reader that stops early, such as `head`, does not change the verdict.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") fail(error);
    thread.stdout.unpipe().resume();
  });

  const code = await new Promise<number>((resolve) => thread.once("exit", resolve));
  if (scratch) await discard(scratch);
  for (const signal of EXIT_SIGNALS) process.off(signal, interrupt);
  process.exitCode = endedBy ? 128 + constants.signals[endedBy] : hasFailed ? failureCode : code;
  // A shell stops its loop only if the signal itself ended the command. Windows cannot send one.
  if (endedBy && process.platform !== "win32") process.kill(process.pid, endedBy);
}

/** Only on request, since reading would take the input of a shell's loop, and stop a job in the background. */
function passLinesTo(thread: Worker): void {
  createInterface({ input: process.stdin })
    .on("line", (line) => thread.postMessage({ line } satisfies ThreadNotice))
    // `nohup` leaves an input that cannot be read, which is as good as an empty one.
    .on("error", () => {});
  thread.once("exit", () => process.stdin.destroy());
}
