import { execFileSync } from "node:child_process";

const shell = { PATH: process.env.PATH, SWARMSTAGE_DEMO: "true", SWARMSTAGE_DEMO_DRONES: "500" };

/** Runs the real Compose, for commands that need no Docker engine. */
export const compose = (...args) =>
  execFileSync(process.env.SWARMSTAGE_COMPOSE, args, { env: shell, stdio: "pipe" }).toString();

export const composeConfig = (envFile, ...args) =>
  JSON.parse(compose("--env-file", envFile, ...args, "config", "--format", "json"));
