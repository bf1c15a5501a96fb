#!/usr/bin/env node
import { Command } from "commander";
import { UserError } from "../lib/service/user-error.ts";
import { VERSION } from "../lib/service/version.ts";
import { addSendCommand } from "./send.ts";
import { addServiceCommand } from "./service.ts";
import { addStartCommand } from "./start.ts";
import { addStatusCommand } from "./status.ts";

const program = new Command("swarmstage").description("A live 3D twin of a drone light show.").version(VERSION);
addStartCommand(program);
addServiceCommand(program);
addSendCommand(program);
addStatusCommand(program);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof UserError)) throw error;
  console.error(`error: ${error.message}`);
  process.exit(1);
}
