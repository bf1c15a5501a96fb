import { computed, signal } from "@preact/signals";

/** Why something of the venue is not on the stage, or not all of it. */
export interface AssetMessage {
  /** The name that the user knows it by. */
  name: string;
  /** The cause and the remedy, in the present language. */
  text(): string;
}

export class AssetMessages {
  readonly #byKey = signal<ReadonlyMap<string, AssetMessage>>(new Map());
  readonly all = computed(() => [...this.#byKey.value.values()]);

  /** Replaces whatever was said under this key. Without a message, it takes that back. */
  set(key: string, message: AssetMessage | undefined): void {
    const byKey = new Map(this.#byKey.peek());
    if (message) byKey.set(key, message);
    else if (!byKey.delete(key)) return;
    this.#byKey.value = byKey;
  }
}
