/** The NATS header that marks one part of a larger message: `<message id> <index> <count>`. */
export const PART_HEADER = "Swarmstage-Part";

/** Messages being rejoined at once on one subject. Beyond this the oldest, whose sender has likely died, is dropped. */
const MAX_UNFINISHED = 16;

export interface Part {
  label: string;
  bytes: Uint8Array;
}

/** Cuts a payload into parts of at most `maxBytes`. */
export function splitIntoParts(messageId: string, payload: Uint8Array, maxBytes: number): Part[] {
  const count = Math.ceil(payload.length / maxBytes);
  return Array.from({ length: count }, (_, index) => ({
    label: `${messageId} ${index} ${count}`,
    bytes: payload.subarray(index * maxBytes, (index + 1) * maxBytes),
  }));
}

/** Puts parts together again. A message that lacks any part is dropped whole. */
export class PartJoiner {
  readonly #unfinished = new Map<string, Uint8Array[]>();

  /** Returns the whole payload when its last part arrives. */
  add({ label, bytes }: Part): Uint8Array | undefined {
    const [messageId, index, count] = label.split(" ");
    const parts = this.#unfinished.get(messageId) ?? [];
    this.#unfinished.delete(messageId);
    if (Number(index) !== parts.length) return undefined;
    parts.push(bytes);
    if (parts.length === Number(count)) return Buffer.concat(parts);

    this.#unfinished.set(messageId, parts);
    if (this.#unfinished.size > MAX_UNFINISHED) {
      const [oldest] = this.#unfinished.keys();
      this.#unfinished.delete(oldest);
    }
    return undefined;
  }
}
