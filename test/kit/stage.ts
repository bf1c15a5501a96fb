import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Api } from "#client/index.ts";
import type { Timeouts } from "#runtime/service/timeouts.ts";
import { type Nats, startNats } from "./nats.ts";
import { freePort } from "./ports.ts";
import { type Program, swarmstage } from "./program.ts";
import { until } from "./until.ts";

export const BUSES = ["embedded", "nats"] as const;

export interface StageOptions {
  bus?: (typeof BUSES)[number];
  /** More flags for `start`; they override the kit's. */
  flags?: readonly string[];
  env?: NodeJS.ProcessEnv;
  /** A folder that outlives the stage. Otherwise it gets an empty one, which goes when it stops. */
  dataDir?: string;
  /** Requires sign-in, with this as the first admin token. `api` carries it. */
  token?: string;
}

export interface TestStage {
  url: string;
  udpPort: number;
  dataDir: string;
  api: Api;
  program: Program;
  nats: Nats | undefined;
  /** The text of one service's `/metrics`. */
  metrics(service: string): Promise<string>;
  /** Starts it again on the same ports and data. `meanwhile` runs while it is down; `flags` are added to its own. */
  restart(options?: { signal?: NodeJS.Signals; flags?: readonly string[]; meanwhile?(): unknown }): Promise<void>;
  stop(): Promise<void>;
}

/** The environment in which services give up sooner, for a test that has to wait for that. */
export function timeouts(shortenedMs: Partial<Timeouts>): NodeJS.ProcessEnv {
  return { SWARMSTAGE_TEST_TIMEOUTS: JSON.stringify(shortenedMs) };
}

export function scratchFolder(): Promise<string> {
  return mkdtemp(join(tmpdir(), "swarmstage-"));
}

/** Flags that keep a service on loopback, on free ports, and out of the user's own data. */
export function localFlags(dataDir: string): string[] {
  return ["--port", "0", "--udp-port", "0", "--udp-bind", "127.0.0.1", "--ops-port", "0", "--data-dir", dataDir];
}

export function untilReady(url: string): Promise<unknown> {
  return until(`${url} to be ready`, async () => (await fetch(`${url}/readyz`)).ok);
}

/** Starts the built system with `swarmstage start`, and waits until it is ready. */
export async function startStage(options: StageOptions = {}): Promise<TestStage> {
  const { bus, flags = [], token, dataDir: keptDir } = options;
  const env = { ...(token && { SWARMSTAGE_REQUIRE_AUTH: "true", SWARMSTAGE_ADMIN_TOKEN: token }), ...options.env };
  const dataDir = keptDir ?? (await scratchFolder());
  const nats = bus === "nats" ? await startNats() : undefined;
  const ports = ["--port", `${await freePort()}`, "--udp-port", `${await freePort()}`];
  const busFlags = nats ? ["--nats", nats.url] : [];
  const launch = (more: readonly string[] = []): Program =>
    swarmstage(["start", ...localFlags(dataDir), ...ports, ...busFlags, ...flags, ...more], env);
  const running = { program: launch() };
  const stop = async (): Promise<void> => {
    await running.program.stop();
    await nats?.stop();
    if (!keptDir) await rm(dataDir, { recursive: true, force: true });
  };
  const untilOpen = async (): Promise<{ url: string; udpPort: number }> => {
    const [, url, udpPort] = await running.program.printed(/Open (\S+) and send .* port (\d+)/);
    await untilReady(url);
    return { url, udpPort: Number(udpPort) };
  };
  const restart: TestStage["restart"] = async ({ signal, flags: more, meanwhile } = {}) => {
    await running.program.stop(signal);
    await meanwhile?.();
    running.program = launch(more);
    await untilOpen();
  };
  try {
    const { url, udpPort } = await untilOpen();
    const api = new Api(url, { token });
    // A service that was killed stays on the list for a moment.
    const metrics = (name: string): Promise<string> =>
      until(`the metrics of ${name}`, async () => {
        const service = (await api.getServices()).services.find((each) => each.name === name);
        return service && (await fetch(`${service.url}/metrics`)).text();
      });
    return Object.assign(running, { url, udpPort, dataDir, api, nats, metrics, restart, stop });
  } catch (error) {
    await stop();
    throw error;
  }
}

/** The value of one series in a `/metrics` text, named as it is written there: `swarmstage_drones{status="lost"}`. */
export function metric(text: string, series: string): number | undefined {
  const line = text.split("\n").find((candidate) => candidate.startsWith(`${series} `));
  return line === undefined ? undefined : Number(line.slice(series.length));
}
