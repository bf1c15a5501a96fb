/** Where a datagram came from, as the socket names it. */
export interface Origin {
  address: string;
  port: number;
}

/** A socket bound to `::` sees IPv4 senders as `::ffff:a.b.c.d`. */
export function plainAddress(address: string): string {
  return address.replace(/^::ffff:(?=\d+\.)/, "");
}

/** Room for the largest fleet. It bounds the memory that forged addresses can take. */
const MAX_NAMES = 2 ** 17;
const namesByPort = new Map<number, Map<string, string>>();
let nameCount = 0;

/**
 * `address:port`, with an IPv6 address in brackets. Every datagram's name is looked up and compared many times, which
 * is far quicker for the very same string than for an equal one, so names are kept.
 */
export function nameOf(origin: Origin): string {
  const known = namesByPort.get(origin.port)?.get(origin.address);
  if (known !== undefined) return known;
  if (++nameCount > MAX_NAMES) {
    namesByPort.clear();
    nameCount = 1;
  }
  const name = formatName(origin);
  namesByPort.set(origin.port, (namesByPort.get(origin.port) ?? new Map()).set(origin.address, name));
  return name;
}

function formatName(origin: Origin): string {
  if (!origin.address.includes(":")) return `${origin.address}:${origin.port}`;
  const address = plainAddress(origin.address);
  return `${address.includes(":") ? `[${address}]` : address}:${origin.port}`;
}
