import type { Command } from "commander";
import { addGatewayFlags, withGateway } from "../flags/gateway-flags.ts";
import { addImportFlags, importOptionsOf } from "../flags/option-flags.ts";
import { stopSignal } from "../process/exit-signal.ts";

export function addImportCommand(program: Command): void {
  const command = program
    .command("import")
    .description("add shows to a running system's library")
    .argument("<files...>", "shows, folders, ZIPs or logs; files that hold a drone each make one show")
    .option("--json", "print JSON");

  addGatewayFlags(addImportFlags(command)).action((paths: string[], { json = false }: { json?: boolean }) =>
    withGateway(command, async (api, gatewayUrl, token) => {
      // `getShows` finds an unreachable gateway before any file is read.
      const [{ importShows }] = await Promise.all([import("./import-shows.ts"), api.getShows()]);
      const run = { gatewayUrl, token, options: importOptionsOf(command), asJson: json, signal: stopSignal() };
      if (!(await importShows(paths, run))) process.exitCode = 1;
    }),
  );
}
