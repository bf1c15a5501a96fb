#!/usr/bin/env node
import { isMainThread } from "node:worker_threads";
import { Command } from "commander";
import { VERSION } from "#runtime/service/version.ts";

/** Only the command that is named is loaded, since the others' flags would hold up every start. */
const COMMANDS = new Map<string, () => Promise<(program: Command) => void>>([
  ["start", async () => (await import("./start/command.ts")).addStartCommand],
  ["service", async () => (await import("./start/command.ts")).addServiceCommand],
  ["import", async () => (await import("./import/command.ts")).addImportCommand],
  ["export", async () => (await import("./export/command.ts")).addExportCommand],
  ["check", async () => (await import("./check/command.ts")).addCheckCommand],
  ["simulate", async () => (await import("./simulate/command.ts")).addSimulateCommand],
  ["route", async () => (await import("./route/command.ts")).addRouteCommand],
  ["send", async () => (await import("./send/command.ts")).addSendCommand],
  ["status", async () => (await import("./status/command.ts")).addStatusCommand],
]);

/** The commands that read users' files themselves, and the exit code of each for a file that it cannot read. */
const READERS: Record<string, number> = { check: 2, simulate: 2, route: 1, send: 1 };

const program = new Command("swarmstage").description("A live 3D twin of a drone light show.").version(VERSION);
const named = COMMANDS.get(process.argv[2]);
for (const load of named ? [named] : COMMANDS.values()) (await load())(program);
for (const command of program.commands) {
  const failureCode = READERS[command.name()];
  if (!isMainThread || !failureCode) continue;
  command.action(async () => {
    const { runWithMemoryLimit } = await import("./process/run-with-memory-limit.ts");
    await runWithMemoryLimit(new URL(import.meta.url), failureCode);
  });
}

try {
  await program.parseAsync();
} catch (error) {
  const { describeFailure } = await import("./terminal/failure.ts");
  const line = describeFailure(error);
  if (!line) throw error;
  console.error(line);
  // A thread that exits at once may lose what it has printed.
  if (isMainThread) process.exit(1);
  process.exitCode = 1;
}
