import { rm } from "node:fs/promises";
import { Api } from "#client/index.ts";
import { SERVICE_NAMES, type ServiceName } from "#contract/limits/service-defaults.ts";
import { freePort } from "./ports.ts";
import { type Program, swarmstage } from "./program.ts";
import { localFlags, metric, scratchFolder, untilReady } from "./stage.ts";
import { until } from "./until.ts";

/** A venue's services as processes that nothing supervises, to be killed and started again on the ports that they had. */
export class Rig {
  readonly url: string;
  readonly udpPort: number;
  readonly dataDir: string;
  readonly api: Api;
  readonly #env: NodeJS.ProcessEnv;
  readonly #flags: string[];
  readonly #latest = new Map<ServiceName, Program>();
  readonly #all: Program[] = [];

  /** Starts nothing yet. */
  static async plan(natsUrl: string, env: NodeJS.ProcessEnv = {}): Promise<Rig> {
    return new Rig(natsUrl, await freePort(), await freePort(), await scratchFolder(), env);
  }

  private constructor(natsUrl: string, port: number, udpPort: number, dataDir: string, env: NodeJS.ProcessEnv) {
    this.#env = env;
    this.url = `http://127.0.0.1:${port}`;
    this.udpPort = udpPort;
    this.dataDir = dataDir;
    this.api = new Api(this.url);
    this.#flags = [...localFlags(dataDir), "--port", `${port}`, "--udp-port", `${udpPort}`, "--nats", natsUrl];
  }

  /** All that its processes have printed, in characters. */
  get logLength(): number {
    return this.#all.reduce((sum, { output }) => sum + output.length, 0);
  }

  start(...names: ServiceName[]): void {
    for (const name of names) this.#latest.set(name, this.#spawn(name));
  }

  /** As if the wall clock had been set before it started. */
  startWithClockOff(name: ServiceName, byMs: number): void {
    const step = `const{now}=Date;Date.now=()=>now()+${byMs};Object.defineProperty(performance,"timeOrigin",{value:performance.timeOrigin+${byMs}})`;
    const env = { ...this.#env, NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(step)}` };
    const program = swarmstage(["service", name, ...this.#flags], env);
    this.#all.push(program);
    this.#latest.set(name, program);
  }

  signal(name: ServiceName, signal: NodeJS.Signals): void {
    this.#latest.get(name)?.child.kill(signal);
  }

  async kill(name: ServiceName, signal: NodeJS.Signals = "SIGKILL"): Promise<void> {
    await this.#latest.get(name)?.stop(signal);
  }

  async addGateway(): Promise<{ url: string; program: Program }> {
    const program = this.#spawn("viewer-gateway", "--port", "0");
    const [, url] = await program.printed(/Open (http\S+\d)\./);
    await untilReady(url);
    return { url, program };
  }

  /** Until the latest process of every service is ready and on the bus. */
  async untilWhole(): Promise<void> {
    await until("every service", async () => {
      const { services } = await this.api.getServices();
      const isReady = (name: ServiceName) => services.some(({ instance, ready }) => ready && this.#is(name, instance));
      const missing = SERVICE_NAMES.find((name) => !isReady(name));
      if (missing) throw new Error(`${missing} is not ready, and printed:\n${this.#latest.get(missing)?.output}`);
      return true;
    });
    await untilReady(this.url);
  }

  async metric(name: ServiceName, series: string): Promise<number> {
    const { services } = await this.api.getServices();
    const service = services.find(({ instance }) => this.#is(name, instance));
    return Number(metric(await (await fetch(`${service?.url}/metrics`)).text(), `swarmstage_${series}`));
  }

  async memoryMb(name: ServiceName): Promise<number> {
    return (await this.metric(name, "process_resident_memory_bytes")) / 1e6;
  }

  async stop(): Promise<void> {
    await Promise.all(this.#all.map((program) => program.stop("SIGKILL")));
    await rm(this.dataDir, { recursive: true, force: true });
  }

  #is(name: ServiceName, instance: string): boolean {
    return instance.endsWith(`-${this.#latest.get(name)?.child.pid}`);
  }

  #spawn(name: ServiceName, ...flags: string[]): Program {
    const program = swarmstage(["service", name, ...this.#flags, ...flags], this.#env);
    this.#all.push(program);
    return program;
  }
}
