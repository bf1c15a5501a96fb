import { Argument, type Command } from "commander";
import { SERVICE_NAMES, type ServiceName } from "#contract/limits/service-defaults.ts";
import { UserError } from "#core/errors/user-error.ts";
import { exitSignal } from "../process/exit-signal.ts";
import { launch } from "../supervisor/launch.ts";
import { addServiceFlags, optionsOf } from "./service-flags.ts";

export function addServiceCommand(program: Command): void {
  const command = program
    .command("service")
    .description("run one service on NATS; it takes the flags of start and ignores those of other services")
    .addArgument(new Argument("<name>", "the service").choices(SERVICE_NAMES));

  addServiceFlags(command).action(async (name: ServiceName) => {
    const options = optionsOf(command);
    if (options.nats === undefined) {
      throw new UserError("A single service needs NATS to reach the others. Add --nats URL, or use swarmstage start.");
    }
    const exitRequested = exitSignal();
    const service = await launch(name, options);
    await exitRequested;
    await service.stop();
    process.exit(0);
  });
}
