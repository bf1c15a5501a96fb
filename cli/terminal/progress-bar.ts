import { isatty, WriteStream } from "node:tty";
import { Presets, SingleBar } from "cli-progress";

/** On standard error, with a `step` before it. It draws nothing unless that is a terminal. */
export function progressBar(): SingleBar {
  // A thread's own `process.stderr` is never a terminal, and stalls while the thread computes.
  const stream = isatty(2) && !process.stderr.isTTY ? new WriteStream(2) : process.stderr;
  return new SingleBar(
    { format: "{step} {bar} {percentage}%", stream, clearOnComplete: true, linewrap: true },
    Presets.shades_classic,
  );
}
