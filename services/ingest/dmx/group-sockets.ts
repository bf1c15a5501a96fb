// Sockets for what is sent to many machines at once, which a port's own socket does not always get.
import type { Socket } from "node:dgram";
import { isIPv4 } from "node:net";
import { reasonOf } from "#core/errors/caught.ts";
import { UdpBinder } from "#runtime/network/udp-binder.ts";
import type { Target } from "#runtime/network/udp-target.ts";
import { broadcastOf, isWildcard, type OwnInterface } from "../network/addresses.ts";
import type { Origin } from "../network/origin.ts";
import { enlargeReceiveBuffer } from "../network/receive-buffer.ts";

export interface GroupSocket extends Target {
  groups: string[];
  /** The addresses of the interfaces on which they are joined. */
  interfaces: string[];
}

/** Linux lets one socket hold 20 memberships, so outside Windows each group has its own. */
export function multicastSockets(
  main: Target,
  groups: string[],
  own: OwnInterface[],
  platform: NodeJS.Platform,
): GroupSocket[] {
  const { host, port } = main;
  const interfaces = (isWildcard(host) ? own.map(({ address }) => address) : [host]).filter((address) =>
    isIPv4(address),
  );
  if (interfaces.length === 0) return [];
  if (platform === "win32") return [{ host: isWildcard(host) ? "0.0.0.0" : host, port, groups, interfaces }];
  // There the main socket gets what any other has joined, and a second on its port would get it again.
  const onlyJoins = platform === "linux" && isWildcard(host);
  return groups.map((group) => ({ host: group, port: onlyJoins ? 0 : port, groups: [group], interfaces }));
}

/** Outside Windows, a socket that is bound to one address gets no broadcasts. */
export function broadcastSockets(
  { host, port }: Target,
  own: OwnInterface[],
  platform: NodeJS.Platform,
): GroupSocket[] {
  if (platform === "win32" || host.startsWith("127.")) return [];
  const broadcasts = own.filter(({ address }) => address === host).flatMap(broadcastOf);
  return broadcasts.map((address) => ({ host: address, port, groups: [], interfaces: [] }));
}

/** Keeps a set of them open. Its calls must not overlap. */
export class GroupSockets {
  /** The first that could not be opened. */
  failure: { address: string; reason: string } | undefined;
  readonly #open = new Map<string, Socket>();
  readonly #binder = new UdpBinder();
  readonly #onDatagram: (datagram: Uint8Array, origin: Origin) => void;

  constructor(onDatagram: (datagram: Uint8Array, origin: Origin) => void) {
    this.#onDatagram = onDatagram;
  }

  async keep(specs: GroupSocket[]): Promise<void> {
    const wanted = new Map(specs.map((spec) => [JSON.stringify(spec), spec]));
    for (const [key, socket] of this.#open) {
      if (wanted.has(key)) continue;
      socket.close();
      this.#open.delete(key);
    }
    this.failure = undefined;
    this.#binder.forget();
    for (const [key, spec] of wanted) {
      if (this.#open.has(key)) continue;
      try {
        this.#open.set(key, await this.#listen(spec));
      } catch (error) {
        this.failure ??= { address: spec.groups.at(0) ?? spec.host, reason: reasonOf(error) };
      }
    }
  }

  async #listen({ groups, interfaces, ...target }: GroupSocket): Promise<Socket> {
    const socket = await this.#binder.bind(target, { isShared: true });
    socket.on("error", () => {});
    if (target.port !== 0) socket.on("message", this.#onDatagram);
    enlargeReceiveBuffer(socket, process.platform);
    try {
      for (const group of groups) join(socket, group, interfaces);
      return socket;
    } catch (error) {
      socket.close();
      throw error;
    }
  }
}

/** Throws only if no interface takes it: a tunnel has no multicast, and an interface may have two addresses. */
function join(socket: Socket, group: string, interfaces: string[]): void {
  const errors: unknown[] = [];
  for (const address of interfaces) {
    try {
      socket.addMembership(group, address);
    } catch (error) {
      errors.push(error);
    }
  }
  if (errors.length === interfaces.length) throw errors[0];
}
