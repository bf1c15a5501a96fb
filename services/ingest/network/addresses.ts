// Classifies IP addresses: wildcard, unicast, or this machine's own.
import { lookup } from "node:dns/promises";
import { isIP, isIPv6 } from "node:net";
import { type NetworkInterfaceInfo, networkInterfaces } from "node:os";
import { setTimeout as delay } from "node:timers/promises";
import type { NetworkInterface } from "#contract/api/config-schemas.ts";
import { DEFAULTS } from "#contract/limits/service-defaults.ts";
import { AddressSet } from "#runtime/network/address-set.ts";
import type { Target } from "#runtime/network/udp-target.ts";

/** A field has no name server, and the system takes many seconds to give up on one. */
const LOOKUP_TIMEOUT_MS = 2000;
/** In a smaller IPv4 network than this, the last address is a machine's and not for broadcast. */
const LONGEST_BROADCAST_PREFIX = 30;

const WILDCARDS = new AddressSet(["0.0.0.0", "::"]);
const GROUPS = new AddressSet(["224.0.0.0/4", "255.255.255.255", "ff00::/8"]);

export function isWildcard(address: string): boolean {
  return WILDCARDS.has(address);
}

/** Whether it names one machine, rather than a multicast group, a whole network or none. */
export function isUnicast(address: string, own = ownInterfaces()): boolean {
  return !isWildcard(address) && !GROUPS.has(address) && !new AddressSet(own.flatMap(broadcastOf)).has(address);
}

export function isOwn(address: string, own = ownInterfaces()): boolean {
  return new AddressSet(["127.0.0.0/8", "::1", ...own.map((info) => info.address)]).has(address);
}

/** The address of a host, IPv4 if it has one. Unset if it cannot be found. */
export async function addressOf(host: string): Promise<string | undefined> {
  if (isIP(host)) return host;
  const found = await Promise.race([
    lookup(host, { all: true }).catch(() => []),
    delay(LOOKUP_TIMEOUT_MS, [], { ref: false }),
  ]);
  return (found.find(({ family }) => family === 4) ?? found.at(0))?.address;
}

/** What `udpBind` can be: all interfaces, then IPv4 addresses, then IPv6. */
export function bindChoices(): NetworkInterface[] {
  const choices = Object.entries(networkInterfaces()).flatMap(([name, infos = []]) =>
    // A link-local address is only bound together with its interface, and no sender is set up that way.
    infos.filter(({ scopeid }) => !scopeid).map(({ address }) => ({ name, address })),
  );
  choices.sort((a, b) => isIP(a.address) - isIP(b.address));
  return [{ name: "All interfaces", address: DEFAULTS.udpBind }, ...choices];
}

export type OwnInterface = Pick<NetworkInterfaceInfo, "address" | "netmask" | "cidr">;

export function ownInterfaces(): OwnInterface[] {
  return Object.values(networkInterfaces()).flatMap((infos = []) => infos);
}

export function broadcastOf({ address, netmask, cidr }: OwnInterface): string[] {
  if (isIPv6(address) || Number(cidr?.split("/")[1]) > LONGEST_BROADCAST_PREFIX) return [];
  const mask = netmask.split(".").map(Number);
  const bytes = address.split(".").map((byte, i) => Number(byte) | (mask[i] ^ 0xff));
  return [bytes.join(".")];
}

/** Named like the system's errors, beside which they appear in a problem. */
type TargetFault = "ENOTFOUND" | "ENOTUNICAST" | "ELOOP";

type Verdict = { address: string; fault?: undefined } | { fault: TargetFault };

/** Finds a target's address, and says if nothing may be sent there. Sending goes to this very address. */
export async function checkTarget({ host, port }: Target, ownPorts: readonly number[]): Promise<Verdict> {
  const address = await addressOf(host);
  if (address === undefined) return { fault: "ENOTFOUND" };
  if (!isUnicast(address)) return { fault: "ENOTUNICAST" };
  return ownPorts.includes(port) && isOwn(address) ? { fault: "ELOOP" } : { address };
}
