import { createSocket, type Socket } from "node:dgram";
import { once } from "node:events";
import { isIPv6 } from "node:net";
import { codeOf } from "#core/errors/caught.ts";
import type { Target } from "./udp-target.ts";

/**
 * Binds UDP sockets, but never takes a port that another program held: that program may only be restarting, and would
 * then find itself locked out. Such a port keeps failing with its first error until `forget` is called for it.
 */
export class UdpBinder {
  #held: Array<Target & { error: unknown }> = [];

  /** Rejects with the system's error. Other programs may bind a shared port too. */
  async bind({ host, port }: Target, { isShared = false } = {}): Promise<Socket> {
    const held = this.#heldAt({ host, port });
    if (held) throw held.error;
    const socket = createSocket({ type: isIPv6(host) ? "udp6" : "udp4", reuseAddr: isShared });
    try {
      const listening = once(socket, "listening");
      socket.bind(port, host);
      await listening;
      return socket;
    } catch (error) {
      socket.close();
      if (codeOf(error) === "EADDRINUSE") this.#held.push({ host, port, error });
      throw error;
    }
  }

  isHeld(address: Target): boolean {
    return this.#heldAt(address) !== undefined;
  }

  /** Lets `bind` try these again: when a person asks for it, or when they are no longer wanted. */
  forget(isChosen: (address: Target) => boolean = () => true): void {
    this.#held = this.#held.filter((held) => !isChosen(held));
  }

  #heldAt(address: Target): { error: unknown } | undefined {
    return this.#held.find((held) => isSameAddress(held, address));
  }
}

export function isSameAddress(a: Target, b: Target): boolean {
  return a.host === b.host && a.port === b.port;
}
