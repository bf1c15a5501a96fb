import { createSocket } from "node:dgram";
import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { reasonOf } from "#core/errors/caught.ts";
import { UserError } from "#core/errors/user-error.ts";
import { formatTarget, type Target } from "./udp-target.ts";

export interface Link {
  /** Resolves when the system has taken every datagram, so that their memory may be reused. */
  send(datagrams: Uint8Array[]): Promise<void>;
}

export interface UdpLink extends Link {
  /** The port that the datagrams come from. */
  port: number;
  close(): Promise<void>;
}

/** Errors that lose one datagram, as UDP may, and pass by themselves. */
const PASSING_ERRORS = new Set(["ECONNREFUSED", "ECONNRESET", "ENOBUFS", "EHOSTUNREACH", "EHOSTDOWN"]);

/**
 * Opens a socket for sending to one target. It is not connected, since a connected socket swallows a datagram for each
 * refusal from a target that is not listening yet. Broadcast stays off, so the system refuses it: real drones listen.
 */
export async function openUdpLink(target: Target): Promise<UdpLink> {
  const { address, family } = await resolveHost(target.host);
  const socket = createSocket({
    type: family === 6 ? "udp6" : "udp4",
    // Every address is numeric by now, and the default look-up would put each datagram off by a tick.
    lookup: (numeric, _options, found) => found(null, numeric, family),
  });
  try {
    const listening = once(socket, "listening");
    socket.bind(0, sourceAddressFor(address));
    await listening;
  } catch (error) {
    socket.close();
    throw sendError(error, target);
  }
  // Only receiving reports errors this way, and nothing is read from this socket.
  socket.on("error", () => {});

  return {
    port: socket.address().port,
    send: (datagrams) =>
      new Promise((resolve, reject) => {
        let pending = datagrams.length;
        const sent = (error: Error | null): void => {
          if (error && !PASSING_ERRORS.has(reasonOf(error))) reject(sendError(error, target));
          else if (--pending === 0) resolve();
        };
        if (pending === 0) resolve();
        for (const datagram of datagrams) socket.send(datagram, target.port, address, sent);
      }),
    close: () => new Promise((resolve) => socket.close(resolve)),
  };
}

/** Says why nothing can be sent to a target, and what to change. */
export function sendError(error: unknown, target: Target): UserError {
  const code = reasonOf(error);
  const advice =
    code === "EACCES"
      ? "Swarmstage never broadcasts, since real drones may be listening. Give --to the address of one machine."
      : "Check the network, or choose another address with --to.";
  return new UserError(`Cannot send to ${formatTarget(target)} (${code}). ${advice}`, { cause: code });
}

async function resolveHost(host: string): Promise<LookupAddress> {
  try {
    const found = await lookup(host, { all: true });
    // A stage listens on IPv4 unless told otherwise, while `localhost` often names ::1 first.
    return found.find(({ family }) => family === 4) ?? found[0];
  } catch (error) {
    throw new UserError(`Cannot find the host ${host} (${reasonOf(error)}). Check --to, or give it an IP address.`);
  }
}

/** Sending within this machine opens no port to the network, and so raises no firewall prompt. */
function sourceAddressFor(targetAddress: string): string | undefined {
  if (targetAddress === "::1") return "::1";
  return targetAddress.startsWith("127.") ? "127.0.0.1" : undefined;
}
