import { join } from "node:path";
import { Api } from "#client/index.ts";
import { OWNER_NAMES, type ServiceName } from "#contract/limits/service-defaults.ts";
import { CLI, type Program, repositoryPath } from "../program.ts";
import { until } from "../until.ts";
import { MACHINES, type Machine, type Network } from "./network.ts";

/** The machines that run services. The third has only a NATS node. */
export const SIDES = ["north", "south"] as const;
export type Side = (typeof SIDES)[number];
type Part = ServiceName | "nats";

export const ADMIN_TOKEN = "the-first-admin-token-of-three-machines";
/** Far beyond what anything should take, since only the benchmark judges times. */
export const PATIENCE_MS = 60_000;
const NATS_PASSWORD = "threemachines";
const SERVICES: ServiceName[] = ["ingest", "viewer-gateway", ...OWNER_NAMES];
const PARTS: Part[] = ["nats", ...SERVICES];
const LOG_TAIL = 5000;

export function otherThan(side: Side): Side {
  return side === "north" ? "south" : "north";
}

/** The manual's three machines: north starts as the active one, south with the standbys. Nothing restarts by itself. */
export class Machines {
  readonly network: Network;
  readonly api: Record<Side, Api>;
  readonly #latest = new Map<string, Program>();
  readonly #earlierOutput = new Map<string, string>();

  constructor(network: Network) {
    this.network = network;
    const apiOf = (side: Side): Api => new Api(this.urlOf(side), { token: ADMIN_TOKEN });
    this.api = { north: apiOf("north"), south: apiOf("south") };
  }

  /** The end of what each process has printed. */
  get logs(): string {
    return [...this.#latest.keys()].map((key) => `--- ${key}\n${this.#outputOf(key).slice(-LOG_TAIL)}`).join("\n");
  }

  timesStoodBy(side: Side, name: ServiceName): number {
    return this.#outputOf(`${side} ${name}`).split("Standing by.").length - 1;
  }

  urlOf(side: Side): string {
    return `http://${this.network.addressOf(side)}:8080`;
  }

  async startAll(): Promise<void> {
    this.start("third", ["nats"]);
    for (const side of SIDES) this.start(side, ["nats", "ingest", "viewer-gateway"]);
    this.start("north", OWNER_NAMES);
    await this.untilActive("north", OWNER_NAMES);
    this.start("south", OWNER_NAMES);
    await this.untilWhole();
  }

  start(machine: Machine, parts: readonly Part[] = PARTS): void {
    for (const part of parts) {
      const program = part === "nats" ? this.#startNats(machine) : this.#startService(machine, part);
      const key = `${machine} ${part}`;
      this.#earlierOutput.set(key, this.#outputOf(key));
      this.#latest.set(key, program);
    }
  }

  async kill(machine: Machine, parts: readonly Part[] = PARTS): Promise<void> {
    await Promise.all(parts.map((part) => this.#latest.get(`${machine} ${part}`)?.stop("SIGKILL")));
  }

  signal(side: Side, signal: NodeJS.Signals): void {
    for (const part of PARTS) this.#latest.get(`${side} ${part}`)?.child.kill(signal);
  }

  /** Until its own gateway has seen each active. On a starved machine, one may lose its lease again at any time. */
  async untilActive(side: Side, names: readonly ServiceName[]): Promise<void> {
    let waiting = names;
    const areDone = async (): Promise<boolean> => {
      const roleOf = await this.#rolesSeenBy(side);
      waiting = waiting.filter((name) => roleOf(side, name) !== "active");
      return waiting.length === 0;
    };
    await until(`${names.join(", ")} to be active on ${side}`, areDone, PATIENCE_MS);
  }

  /** Until both gateways agree that every owner is active on one machine, and a ready standby on the other. */
  untilWhole(): Promise<Record<Side, ServiceName[]>> {
    const activeIfWhole = async (): Promise<Record<Side, ServiceName[]>> => {
      const views = await Promise.all(SIDES.map((side) => this.#rolesSeenBy(side)));
      for (const name of SERVICES) {
        const [roles, others] = views.map((roleOf) => SIDES.map((side) => roleOf(side, name) ?? "not ready"));
        const wanted = OWNER_NAMES.includes(name) ? "active,standby" : "active,active";
        if (`${roles}` !== `${others}` || `${roles.toSorted()}` !== wanted) {
          throw new Error(`${name} is ${roles} to north's gateway, and ${others} to south's`);
        }
      }
      const activeOn = (side: Side): ServiceName[] => OWNER_NAMES.filter((name) => views[0](side, name) === "active");
      return { north: activeOn("north"), south: activeOn("south") };
    };
    return until("every service and its standby", activeIfWhole, PATIENCE_MS);
  }

  /** Hands over, if need be, so that a fault of this machine hits every active owner. */
  async gatherOn(side: Side): Promise<void> {
    const isGathered = async (): Promise<boolean> => {
      const elsewhere = (await this.untilWhole())[otherThan(side)];
      for (const name of elsewhere) await this.api[side].handOver({ params: { name } });
      await this.untilActive(side, elsewhere);
      return elsewhere.length === 0;
    };
    await until(`every active owner to be on ${side}`, isGathered, PATIENCE_MS);
  }

  #outputOf(key: string): string {
    return `${this.#earlierOutput.get(key) ?? ""}${this.#latest.get(key)?.output ?? ""}`;
  }

  /** Only of the latest processes, and only if they are ready: one that was killed stays on the list for a moment. */
  async #rolesSeenBy(gateway: Side): Promise<(side: Side, name: ServiceName) => string | null | undefined> {
    const { services } = await this.api[gateway].getServices();
    return (side, name) => {
      const pid = this.#latest.get(`${side} ${name}`)?.child.pid;
      return services.find(({ instance, ready }) => ready && instance === `${side}-${pid}`)?.role;
    };
  }

  #startNats(machine: Machine): Program {
    const routes = MACHINES.map((each) => `'nats://route:${NATS_PASSWORD}@${this.network.addressOf(each)}:6222'`);
    const command = [process.env.SWARMSTAGE_NATS_SERVER ?? "nats-server", "-c", repositoryPath("infra/nats/nats.conf")];
    return this.network.run(machine, command, {
      NATS_NAME: machine,
      NATS_HOST: `'${this.network.addressOf(machine)}'`,
      NATS_PASSWORD,
      NATS_ROUTES: `[${routes}]`,
      NATS_STORE: `'${join(this.network.folder, machine, "nats")}'`,
      NATS_STORE_LIMIT: "1TB",
      GOGC: "1000",
      GOMEMLIMIT: "512MiB",
    });
  }

  #startService(machine: Machine, name: ServiceName): Program {
    const address = this.network.addressOf(machine);
    const nodes = [machine, ...MACHINES.filter((other) => other !== machine)];
    const flags = [
      ...["--nats", nodes.map((node) => `nats://${this.network.addressOf(node)}:4222`).join()],
      ...["--nats-user", "swarmstage", "--require-auth", "--host", address, "--ops-host", address],
      ...["--data-dir", join(this.network.folder, machine, "data")],
      ...(machine === "south" && OWNER_NAMES.includes(name) ? ["--standby"] : []),
    ];
    return this.network.run(machine, [process.execPath, CLI, "service", name, ...flags], {
      SWARMSTAGE_NATS_PASSWORD: NATS_PASSWORD,
      SWARMSTAGE_ADMIN_TOKEN: ADMIN_TOKEN,
    });
  }
}
