import { readdir, readFile, readlink } from "node:fs/promises";
import { isIPv6 } from "node:net";

const Column = { localAddress: 1, inode: 9 } as const;

/**
 * Returns a function that reads how many datagrams the kernel has dropped for our socket. It yields `undefined` on a
 * system that does not tell, which is any but Linux.
 */
export async function kernelDropsReader(address: string, port: number): Promise<() => Promise<number | undefined>> {
  const path = isIPv6(address) ? "/proc/net/udp6" : "/proc/net/udp";
  const inodes = await ownSocketInodes();
  return async () => dropsIn(await readFile(path, "latin1").catch(() => ""), port, inodes);
}

/** Reads a table like `/proc/net/udp`. Another program may hold the same port on another address, hence the inodes. */
export function dropsIn(table: string, port: number, inodes: ReadonlySet<string>): number | undefined {
  const portSuffix = `:${port.toString(16).toUpperCase().padStart(4, "0")}`;
  for (const line of table.split("\n")) {
    const columns = line.trim().split(/\s+/);
    if (columns[Column.localAddress]?.endsWith(portSuffix) && inodes.has(columns[Column.inode])) {
      return Number(columns.at(-1));
    }
  }
  return undefined;
}

async function ownSocketInodes(): Promise<Set<string>> {
  const descriptors = await readdir("/proc/self/fd").catch(() => []);
  const targets = await Promise.all(descriptors.map((fd) => readlink(`/proc/self/fd/${fd}`).catch(() => "")));
  return new Set(targets.flatMap((target) => /^socket:\[(\d+)\]$/.exec(target)?.[1] ?? []));
}
