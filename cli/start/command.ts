import { Argument, type Command } from "commander";
import { OWNER_NAMES, SERVICE_NAMES, type ServiceName } from "#contract/limits/service-defaults.ts";
import { UserError } from "#core/errors/user-error.ts";
import { tuneNewHeaps } from "#runtime/service/garbage-collection.ts";
import type { Endpoints } from "#runtime/service/service.ts";
import { envNameOf } from "../flags/parsers.ts";
import { exitSignal } from "../process/exit-signal.ts";
import { launch } from "../supervisor/launch.ts";
import { runOwner } from "../supervisor/run-owner.ts";
import { SupervisedService } from "../supervisor/supervised-service.ts";
import { addServiceFlags, optionsOf } from "./service-flags.ts";

export function addStartCommand(program: Command): void {
  const command = program
    .command("start")
    .description("run every service: in this process, or with --nats as one supervised process each");

  addServiceFlags(command).action(async () => {
    const options = { ...optionsOf(command), startedWith: [...SERVICE_NAMES] };
    const exitRequested = exitSignal();
    const logging = import("#runtime/service/log.ts");
    const log = logging.then(({ createLog }) => createLog("start", options.logLevel));
    tuneNewHeaps();
    const services = SERVICE_NAMES.map((name) => new SupervisedService(name, options, log));
    try {
      const started = await Promise.race([Promise.all(services.map((service) => service.started)), exitRequested]);
      if (started) {
        const endpoints: Endpoints = Object.assign({}, ...started);
        const hint = `Open ${endpoints.url} and send LDLink to UDP port ${endpoints.udpPort}.`;
        if ((await logging).isTerminal) console.log(`\n  Swarmstage is running. ${hint}\n`);
        else (await log).info(endpoints, hint);
      }
      await exitRequested;
    } finally {
      // Control goes after the gateway, whose last audit entries it stores.
      const [control, gateway] = (["control", "viewer-gateway"] as const).map(
        (name) => services[SERVICE_NAMES.indexOf(name)],
      );
      const others = services.filter((service) => service !== control && service !== gateway);
      await Promise.all([gateway.stop().then(() => control.stop()), ...others.map((service) => service.stop())]);
    }
    process.exit(0);
  });
}

export function addServiceCommand(program: Command): void {
  const command = program
    .command("service")
    .description("run one service on NATS; it takes the flags of start and ignores those of other services")
    .option("--standby", `wait, keep a copy, and take over; needs JetStream (env: ${envNameOf("standby")})`)
    .addArgument(new Argument("<name>", "the service").choices(SERVICE_NAMES));

  addServiceFlags(command).action(async (name: ServiceName) => {
    const options = optionsOf(command);
    if (options.nats === undefined) {
      throw new UserError("A single service needs NATS to reach the others. Add --nats URL, or use swarmstage start.");
    }
    const isOwner = OWNER_NAMES.includes(name);
    if (options.standby && !isOwner) {
      const remedy = name === "simulator" ? "Run one" : "Run a second beside the first";
      throw new UserError(
        `Only ${OWNER_NAMES.join(", ")} have standbys; ${name} needs none. ${remedy}, without --standby.`,
      );
    }
    const exitRequested = exitSignal();
    if (isOwner) await runOwner(name, options, exitRequested);
    else {
      const service = await launch(name, options);
      await exitRequested;
      await service.stop();
    }
    process.exit(0);
  });
}
