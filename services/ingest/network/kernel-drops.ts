import { readdir, readFile, readlink } from "node:fs/promises";

const TABLES = ["/proc/net/udp", "/proc/net/udp6"];
const Column = { localAddress: 1, inode: 9 } as const;

/** Counts the datagrams that the kernel has dropped for our sockets, those since closed included. */
export class KernelDrops {
  /** Only Linux reports it; elsewhere it is unset. It never falls. */
  total: number | undefined;
  readonly #dropsByInode = new Map<string, number>();
  #ports: readonly number[] = [];
  #inodes: ReadonlySet<string> = new Set();

  /** Call it whenever sockets have been opened or closed. */
  async watch(ports: readonly number[]): Promise<void> {
    this.#inodes = await ownSocketInodes();
    this.#ports = ports;
    for (const inode of this.#dropsByInode.keys()) if (!this.#inodes.has(inode)) this.#dropsByInode.delete(inode);
    await this.update();
  }

  async update(): Promise<void> {
    const tables = await Promise.all(TABLES.map((path) => readFile(path, "latin1").catch(() => "")));
    for (const [inode, drops] of dropsIn(tables.join("\n"), this.#ports, this.#inodes)) {
      const counted = this.#dropsByInode.get(inode) ?? 0;
      // Two readings may finish out of order.
      if (drops < counted) continue;
      this.total = (this.total ?? 0) + drops - counted;
      this.#dropsByInode.set(inode, drops);
    }
  }
}

/** Reads a table like `/proc/net/udp`. Another program may hold the same port on another address, hence the inodes. */
export function dropsIn(table: string, ports: readonly number[], inodes: ReadonlySet<string>): Map<string, number> {
  const dropsByInode = new Map<string, number>();
  for (const line of table.split("\n")) {
    const columns = line.trim().split(/\s+/);
    const inode = columns[Column.inode];
    if (!inodes.has(inode)) continue;
    const port = Number.parseInt(columns[Column.localAddress].split(":")[1], 16);
    if (ports.includes(port)) dropsByInode.set(inode, Number(columns.at(-1)));
  }
  return dropsByInode;
}

async function ownSocketInodes(): Promise<Set<string>> {
  const descriptors = await readdir("/proc/self/fd").catch(() => []);
  const targets = await Promise.all(descriptors.map((fd) => readlink(`/proc/self/fd/${fd}`).catch(() => "")));
  return new Set(targets.flatMap((target) => /^socket:\[(\d+)\]$/.exec(target)?.[1] ?? []));
}
