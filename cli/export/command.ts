import type { Command } from "commander";
import { EXPORT_FORMATS, exportOptions } from "#contract/api/import-schemas.ts";
import { addGatewayFlags, withGateway } from "../flags/gateway-flags.ts";
import { addQueryFlags } from "../flags/option-flags.ts";
import { stopSignal } from "../process/exit-signal.ts";
import type { ExportFlags } from "./export-show.ts";

export function addExportCommand(program: Command): void {
  const command = program
    .command("export")
    .description("save a show from a running system's library as a file")
    .argument("<show>", "its id, or its name");
  addQueryFlags(
    command,
    { format: `--format <${EXPORT_FORMATS.join("|")}>`, rateHz: "--rate <hz>" },
    exportOptions.shape,
  )
    .option("--out <file>", "where to save it, or - for standard output (default: named after the show)")
    .option("--force", "replace a file that exists");

  addGatewayFlags(command).action((show: string, flags: ExportFlags) =>
    withGateway(command, async (api) => {
      const { exportShow } = await import("./export-show.ts");
      await exportShow(api, show, flags, stopSignal());
    }),
  );
}
