import type { ServiceName } from "#contract/limits/service-defaults.ts";
import { UserError } from "#core/errors/user-error.ts";
import type { Options } from "#runtime/service/options.ts";
import { lowerPriority } from "#runtime/service/priority.ts";
import { hostInThread } from "./host.ts";

/**
 * Runs a service that owns data until `exitRequested`. It runs in a thread, so that once it has stepped down it can
 * start again as the standby with none of its memory, timers or open files.
 */
export async function runOwner(name: ServiceName, options: Options, exitRequested: Promise<void>): Promise<void> {
  // Only on Linux can the thread do this for itself.
  if (name === "safety" && process.platform !== "linux") lowerPriority("liveChecks");
  let isStopping = false;
  let hasSteppedDown: boolean;
  do {
    let refusal: string | undefined;
    hasSteppedDown = false;
    const host = hostInThread(name, (event) => {
      if (event.type === "steppedDown") hasSteppedDown = true;
      if (event.type !== "refused") return;
      refusal = event.reason;
      host.kill();
    });
    host.send({ type: "start", name, options });
    void exitRequested.then(() => {
      isStopping = true;
      host.send({ type: "stop" });
    });
    const reason = await host.ended;
    if (refusal) throw new UserError(refusal);
    if (!hasSteppedDown && !isStopping) throw new UserError(`${name} ended: ${reason}`);
  } while (!isStopping);
}
