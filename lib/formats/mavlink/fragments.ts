/** A serial bridge sends the rest of a frame as soon as it has read it, or with the next frame. */
export const FRAGMENT_EXPIRY_MS = 1500;
/** Each is shorter than the longest frame, so all together stay under 5 MB. */
export const MAX_FRAGMENTS = 16_384;

export interface Fragment {
  bytes: Uint8Array;
  sender: string;
  atMs: number;
  /** It follows bytes that were already counted as an error. */
  isSuspect: boolean;
}

/** The start of a frame for each sender whose last datagram ended inside one. */
export class Fragments {
  readonly #bySender = new Map<string, Fragment>();

  get size(): number {
    return this.#bySender.size;
  }

  has(key: string): boolean {
    return this.#bySender.has(key);
  }

  /** Returns false if there is no room. */
  keep(key: string, fragment: Fragment): boolean {
    if (this.size >= MAX_FRAGMENTS) return false;
    // A copy, or it would keep its whole datagram alive.
    this.#bySender.set(key, { ...fragment, bytes: Uint8Array.from(fragment.bytes) });
    return true;
  }

  take(key: string): Fragment | undefined {
    const fragment = this.#bySender.get(key);
    if (fragment) this.#bySender.delete(key);
    return fragment;
  }

  /** Drops and returns those whose rest never came. */
  expire(nowMs: number): Array<Fragment> {
    const expired = [...this.#bySender].filter(([, { atMs }]) => nowMs - atMs >= FRAGMENT_EXPIRY_MS);
    for (const [key] of expired) this.#bySender.delete(key);
    return expired.map(([, fragment]) => fragment);
  }
}
