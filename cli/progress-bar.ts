import { Presets, SingleBar } from "cli-progress";

/** On standard error, with a `step` before it. It draws nothing unless that is a terminal. */
export function progressBar(): SingleBar {
  return new SingleBar(
    { format: "{step} {bar} {percentage}%", stream: process.stderr, clearOnComplete: true, linewrap: true },
    Presets.shades_classic,
  );
}
