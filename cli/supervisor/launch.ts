import type { ServiceName } from "#contract/limits/service-defaults.ts";
import { UserError } from "#core/errors/user-error.ts";
import type { Options } from "#runtime/service/options.ts";
import type { RunningService, RunService } from "#runtime/service/run-service.ts";

/** Runs a service in this thread, from the service's own bundle. */
export async function launch(name: ServiceName, options: Options): Promise<RunningService> {
  const { run }: { run: RunService } = await import(new URL(`../../services/${name}/entry.js`, import.meta.url).href);
  try {
    return await run(options);
  } catch (error) {
    // That bundle has its own copy of the class.
    throw error instanceof Error && error.name === "UserError" ? new UserError(error.message) : error;
  }
}
