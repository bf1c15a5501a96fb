#!/usr/bin/env node
import { Command } from "commander";
import { VERSION } from "../lib/service/version.ts";
import { addCheckCommand } from "./check.ts";
import { addExportCommand } from "./export.ts";
import { describeFailure } from "./failure.ts";
import { addImportCommand } from "./import.ts";
import { addRouteCommand } from "./route.ts";
import { addSendCommand } from "./send.ts";
import { addServiceCommand } from "./service.ts";
import { addSimulateCommand } from "./simulate.ts";
import { addStartCommand } from "./start.ts";
import { addStatusCommand } from "./status.ts";

const program = new Command("swarmstage").description("A live 3D twin of a drone light show.").version(VERSION);
addStartCommand(program);
addServiceCommand(program);
addImportCommand(program);
addExportCommand(program);
addCheckCommand(program);
addSimulateCommand(program);
addRouteCommand(program);
addSendCommand(program);
addStatusCommand(program);

try {
  await program.parseAsync();
} catch (error) {
  const line = describeFailure(error);
  if (!line) throw error;
  console.error(line);
  process.exit(1);
}
