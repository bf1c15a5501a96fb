import { BlockList } from "node:net";

/** Addresses and CIDR ranges. An IPv4 one also matches its IPv6 form, `::ffff:a.b.c.d`. */
export class AddressSet {
  readonly #ranges = new BlockList();

  constructor(entries: readonly string[]) {
    for (const entry of entries) {
      const [address, prefix] = entry.split("/");
      if (prefix === undefined) this.#ranges.addAddress(address, familyOf(address));
      else this.#ranges.addSubnet(address, Number(prefix), familyOf(address));
    }
  }

  has(address: string): boolean {
    return this.#ranges.check(address.split("%")[0], familyOf(address));
  }
}

function familyOf(address: string): "ipv4" | "ipv6" {
  return address.includes(":") ? "ipv6" : "ipv4";
}
