import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Program } from "../program.ts";

export const MACHINES = ["north", "south", "third"] as const;
export type Machine = (typeof MACHINES)[number];

const IP = process.env.SWARMSTAGE_IP ?? "ip";
const NFT = process.env.SWARMSTAGE_NFT ?? "nft";
const UNSHARE = process.env.SWARMSTAGE_UNSHARE ?? "unshare";

/** Waits for the end of its input, which also comes if this process is killed. The interfaces go with their namespaces. */
const REMOVE = `read -r _; ip=$1; folder=$2; shift 2
for name; do kill -9 $("$ip" netns pids "$name"); "$ip" netns delete "$name"; done; rm -rf "$folder"`;

/** Three machines, as network namespaces on a bridge. This process is on the bridge too. It takes Linux, and root. */
export class Network {
  /** For the machines' files. It is removed with them. */
  readonly folder: string;
  /** In 198.18.0.0/15, which is reserved for benchmarks. */
  readonly #subnet = `198.${18 + ((process.pid >> 8) & 1)}.${process.pid & 0xff}`;
  readonly #remover;
  readonly #removed: Promise<unknown>;

  static async make(): Promise<Network> {
    if (process.platform !== "linux" || process.getuid?.() !== 0) {
      throw new Error("This makes network namespaces, so run it on Linux, as root.");
    }
    const network = new Network(await mkdtemp(join(tmpdir(), "swarmstage-machines-")));
    try {
      network.#connect();
    } catch (error) {
      await network.remove();
      throw error;
    }
    return network;
  }

  private constructor(folder: string) {
    this.folder = folder;
    const args = ["-c", REMOVE, "sh", IP, folder, ...[...MACHINES, "switch"].map(namespaceOf)];
    this.#remover = spawn("sh", args, { detached: true, stdio: ["pipe", "ignore", "ignore"] });
    this.#removed = once(this.#remover, "exit");
  }

  addressOf(machine: Machine): string {
    return `${this.#subnet}.${MACHINES.indexOf(machine) + 1}`;
  }

  /** Under the machine's host name. Each step replaces itself with the next, so the child is the command itself. */
  run(machine: Machine, command: readonly string[], env: NodeJS.ProcessEnv): Program {
    const named = [UNSHARE, "--uts", "sh", "-c", 'hostname "$0" && exec "$@"', machine];
    return new Program(IP, ["netns", "exec", namespaceOf(machine), ...named, ...command], env);
  }

  /** Silently drops all that passes between it and the other two. Senders and clients still reach it. */
  cutOff(machine: Machine): void {
    const others = MACHINES.filter((other) => other !== machine).map((other) => this.addressOf(other));
    this.#filter(
      machine,
      `table ip partition {
        chain input { type filter hook input priority 0; ip saddr { ${others} } drop; }
        chain output { type filter hook output priority 0; ip daddr { ${others} } drop; }
      }`,
    );
  }

  rejoin(machine: Machine): void {
    this.#filter(machine, "delete table ip partition");
  }

  async remove(): Promise<void> {
    this.#remover.stdin.end();
    await this.#removed;
  }

  #filter(machine: Machine, rules: string): void {
    ip(`netns exec ${namespaceOf(machine)}`, NFT, rules);
  }

  #connect(): void {
    const bridge = namespaceOf("switch");
    ip(`netns add ${bridge}`);
    ip(`-n ${bridge} link add name bridge0 up type bridge`);
    const plugIn = (inside: string, device: string, port: string, address: string): void => {
      ip(`${inside} link add name ${device} up type veth peer name ${port} netns ${bridge}`);
      ip(`${inside} address add ${address}/24 dev ${device}`);
      ip(`-n ${bridge} link set dev ${port} master bridge0 up`);
    };
    for (const machine of MACHINES) {
      ip(`netns add ${namespaceOf(machine)}`);
      ip(`-n ${namespaceOf(machine)} link set dev lo up`);
      plugIn(`-n ${namespaceOf(machine)}`, "eth0", machine, this.addressOf(machine));
    }
    plugIn("", `stage${process.pid}`, "clients", `${this.#subnet}.100`);
  }
}

function namespaceOf(name: string): string {
  return `swarmstage-${process.pid}-${name}`;
}

function ip(words: string, ...more: string[]): void {
  execFileSync(IP, [...words.trim().split(" "), ...more]);
}
