import { computed, signal } from "@preact/signals";

/** Why some or all of an asset is not drawn. */
export interface AssetMessage {
  /** The name that the user knows it by. */
  name: string;
  /** The cause and the remedy, in the present language. */
  text(): string;
}

export class AssetMessages {
  readonly #byKey = signal<ReadonlyMap<string, AssetMessage>>(new Map());
  readonly all = computed(() => [...this.#byKey.value.values()]);

  /** Replaces the message under this key. With no message, removes it. */
  set(key: string, message: AssetMessage | undefined): void {
    const byKey = new Map(this.#byKey.peek());
    if (message) byKey.set(key, message);
    else if (!byKey.delete(key)) return;
    this.#byKey.value = byKey;
  }
}
