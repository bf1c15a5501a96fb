import type { ArtTimecodeHeard } from "#proto";

/** An ingest is followed until it has relayed nothing for this long, which the show clock freewheels through. */
const LEAD_MS = 250;
/** About ten seconds. */
const MOST_KEPT = 300;

/** Takes a desk's timecode from one ingest at a time, so that a late copy cannot pull the clock back. */
export class RelayedTimecode {
  readonly #recent = new Set<string>();
  readonly #lastOf = new Map<string, string>();
  #lead = { instance: "", address: "", port: 0, atMs: Number.NEGATIVE_INFINITY };

  /** A desk that is aimed at two ingests may use two addresses, so equal packets tell too. */
  isCopy({ instance, datagram, address, port }: Omit<ArtTimecodeHeard, "$typeName">, atMs: number): boolean {
    const packet = datagram.join();
    const lead = this.#lead;
    const before = this.#lastOf.get(instance) ?? "";
    this.#lastOf.set(instance, packet);
    if (instance !== lead.instance && atMs - lead.atMs < LEAD_MS) {
      return (address === lead.address && port === lead.port) || this.#recent.has(packet) || this.#recent.has(before);
    }
    this.#lead = { instance, address, port, atMs };
    this.#recent.add(packet);
    const [oldest] = this.#recent;
    if (this.#recent.size > MOST_KEPT) this.#recent.delete(oldest);
    return false;
  }
}
