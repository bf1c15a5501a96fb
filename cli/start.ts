import type { Command } from "commander";
import { SERVICE_NAMES } from "#contract/limits/service-defaults.ts";
import { tuneNewHeaps } from "#runtime/service/garbage-collection.ts";
import type { Endpoints } from "#runtime/service/service.ts";
import { exitSignal } from "./exit-signal.ts";
import { addServiceFlags, optionsOf } from "./service-flags.ts";
import { Supervised } from "./supervisor/supervised.ts";

export function addStartCommand(program: Command): void {
  const command = program
    .command("start")
    .description("run every service: in this process, or with --nats as one supervised process each");

  addServiceFlags(command).action(async () => {
    const options = { ...optionsOf(command), startedWith: [...SERVICE_NAMES] };
    const told = exitSignal();
    const logging = import("#runtime/service/log.ts");
    const log = logging.then(({ createLog }) => createLog("start", options.logLevel));
    tuneNewHeaps();
    const services = SERVICE_NAMES.map((name) => new Supervised(name, options, log));
    try {
      const started = await Promise.race([Promise.all(services.map((service) => service.started)), told]);
      if (started) {
        const endpoints: Endpoints = Object.assign({}, ...started);
        const invitation = `Open ${endpoints.url} and send LDLink to UDP port ${endpoints.udpPort}.`;
        if ((await logging).isTerminal) console.log(`\n  Swarmstage is running. ${invitation}\n`);
        else (await log).info(endpoints, invitation);
      }
      await told;
    } finally {
      await Promise.all(services.map((service) => service.stop()));
    }
    process.exit(0);
  });
}
