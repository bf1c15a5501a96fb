/** Where a datagram came from, as the socket names it. */
export interface Origin {
  address: string;
  port: number;
}

/** A socket bound to `::` sees IPv4 senders as `::ffff:a.b.c.d`. */
export function plainAddress(address: string): string {
  return address.replace(/^::ffff:(?=\d+\.)/, "");
}

/** `address:port`, with an IPv6 address in brackets. */
export function nameOf(origin: Origin): string {
  if (!origin.address.includes(":")) return `${origin.address}:${origin.port}`;
  const address = plainAddress(origin.address);
  return `${address.includes(":") ? `[${address}]` : address}:${origin.port}`;
}
