#!/usr/bin/env node
import { Command } from "commander";
import { VERSION } from "../lib/service/version.ts";

/** Only the command that is named is loaded, since the others' flags would hold up every start. */
const COMMANDS = new Map<string, () => Promise<(program: Command) => void>>([
  ["start", async () => (await import("./start.ts")).addStartCommand],
  ["service", async () => (await import("./service.ts")).addServiceCommand],
  ["import", async () => (await import("./import.ts")).addImportCommand],
  ["export", async () => (await import("./export.ts")).addExportCommand],
  ["check", async () => (await import("./check.ts")).addCheckCommand],
  ["simulate", async () => (await import("./simulate.ts")).addSimulateCommand],
  ["route", async () => (await import("./route.ts")).addRouteCommand],
  ["send", async () => (await import("./send.ts")).addSendCommand],
  ["status", async () => (await import("./status.ts")).addStatusCommand],
]);

const program = new Command("swarmstage").description("A live 3D twin of a drone light show.").version(VERSION);
const named = COMMANDS.get(process.argv[2]);
for (const load of named ? [named] : COMMANDS.values()) (await load())(program);

try {
  await program.parseAsync();
} catch (error) {
  const { describeFailure } = await import("./failure.ts");
  const line = describeFailure(error);
  if (!line) throw error;
  console.error(line);
  process.exit(1);
}
