#!/usr/bin/env node
import { Command } from "commander";
import { RequestFailure } from "../lib/bus/failure.ts";
import { UserError } from "../lib/service/user-error.ts";
import { VERSION } from "../lib/service/version.ts";
import { addExportCommand } from "./export.ts";
import { addImportCommand } from "./import.ts";
import { inFlagWords } from "./import-flags.ts";
import { addSendCommand } from "./send.ts";
import { addServiceCommand } from "./service.ts";
import { addStartCommand } from "./start.ts";
import { addStatusCommand } from "./status.ts";
import { plain } from "./terminal-text.ts";

const program = new Command("swarmstage").description("A live 3D twin of a drone light show.").version(VERSION);
addStartCommand(program);
addServiceCommand(program);
addImportCommand(program);
addExportCommand(program);
addSendCommand(program);
addStatusCommand(program);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof UserError || error instanceof RequestFailure)) throw error;
  console.error(`error: ${plain(error instanceof UserError ? error.message : inFlagWords(error.message))}`);
  process.exit(1);
}
