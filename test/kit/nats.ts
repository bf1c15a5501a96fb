import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { freePort } from "./ports.ts";
import { Program } from "./program.ts";
import { until } from "./until.ts";

export interface Nats {
  url: string;
  port: number;
  program: Program;
  /** After `stop`, on the same port. */
  startAgain(): Promise<void>;
  stop(): Promise<unknown>;
}

export interface Cluster {
  /** Every node, as `--nats` takes them. Services use the first that answers. */
  url: string;
  nodes: Nats[];
  stop(): Promise<unknown>;
}

/** As in docker-compose.yml. */
const AS_DEPLOYED = { GOGC: "1000" };

/** Starts a real `nats-server` on loopback: on a free port, unless one is given. */
export async function startNats(
  wantedPort?: number,
  flags: readonly string[] = [],
  env?: NodeJS.ProcessEnv,
): Promise<Nats> {
  const command = process.env.SWARMSTAGE_NATS_SERVER ?? "nats-server";
  const port = wantedPort ?? (await freePort());
  const launch = async (): Promise<Program> => {
    const args = ["--addr", "127.0.0.1", "--port", String(port), ...flags];
    const program = new Program(command, args, { ...AS_DEPLOYED, ...env });
    await program.printed(/Server is ready/);
    return program;
  };
  const nats: Nats = {
    url: `nats://127.0.0.1:${port}`,
    port,
    program: await launch(),
    async startAgain() {
      nats.program = await launch();
    },
    stop() {
      // A test may have left it hanging, by SIGSTOP.
      if (process.platform !== "win32") nats.program.child.kill("SIGCONT");
      return nats.program.stop();
    },
  };
  return nats;
}

/** Starts a cluster on loopback, and waits until every node has a route to every other. */
export async function startCluster(size = 3, flagsOf = (_index: number): string[] => []): Promise<Cluster> {
  const portForEach = (): Promise<number[]> => Promise.all(Array.from({ length: size }, freePort));
  const [ports, monitorPorts] = await Promise.all([portForEach(), portForEach()]);
  const routes = ports.map((port) => `nats://127.0.0.1:${port}`);
  const startNode = (index: number): Promise<Nats> =>
    startNats(undefined, [
      ...["--cluster_name", "test", "--cluster", routes[index], "--routes", routes.join()],
      ...["--http_port", `${monitorPorts[index]}`, ...flagsOf(index)],
    ]);
  const nodes: Nats[] = [];
  // One after another: a node whose first try at a route fails waits a second before its next.
  for (let index = 0; index < size; index++) nodes.push(await startNode(index));
  for (const port of monitorPorts) await until("the routes", async () => (await peersOf(port)) === size - 1);
  return {
    url: nodes.map(({ url }) => url).join(),
    nodes,
    stop: () => Promise.all(nodes.map((node) => node.stop())),
  };
}

/** Starts one server with JetStream. Its store outlives `program.stop()` and `startAgain()`, and goes with `stop()`. */
export function startJetStream(): Promise<Nats> {
  return withStore((store) => startNats(undefined, ["--jetstream", "--store_dir", store]));
}

/** Starts three nodes with JetStream. They may not have elected a leader yet. */
export function startJetStreamCluster(): Promise<Cluster> {
  return withStore((store) =>
    startCluster(3, (index) => ["--jetstream", "--store_dir", join(store, `${index}`), "--name", `node-${index}`]),
  );
}

async function withStore<Started extends Nats | Cluster>(start: (store: string) => Promise<Started>): Promise<Started> {
  const store = await mkdtemp(join(tmpdir(), "swarmstage-jetstream-"));
  const started = await start(store);
  const { stop } = started;
  started.stop = () => stop().finally(() => rm(store, { recursive: true, force: true }));
  return started;
}

/** Not from the log: two nodes that dial each other at once log two routes, and then drop one. */
async function peersOf(monitorPort: number): Promise<number> {
  const answer = await (await fetch(`http://127.0.0.1:${monitorPort}/routez`)).json();
  const { routes } = z.object({ routes: z.array(z.object({ remote_id: z.string() })) }).parse(answer);
  return new Set(routes.map((route) => route.remote_id)).size;
}
