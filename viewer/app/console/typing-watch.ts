/** After this long without a key, the typist has looked up. */
const PAUSE_MS = 5000;
const ENDING_KEYS = ["Enter", "Escape", "Tab"];

type Field = Pick<Element, "isConnected" | "matches">;

/**
 * An outage or another operator can remove or disable a field in mid-sentence. The rest of the sentence then reaches
 * the page, where it must not act as shortcuts: a space would start the show.
 */
export class TypingWatch {
  #last: { field: Field; atMs: number } | undefined;

  typedIn(field: Field, atMs: number): void {
    this.#last = { field, atMs };
  }

  end(): void {
    this.#last = undefined;
  }

  /** To be told of every key. Returns whether it was meant for a field that is gone. */
  hearKey(key: string, atMs: number): boolean {
    if (!this.#last) return false;
    const { field } = this.#last;
    const isGone = !field.isConnected || field.matches(":disabled");
    const isOver = ENDING_KEYS.includes(key) || (isGone && atMs - this.#last.atMs > PAUSE_MS);
    this.#last = isOver ? undefined : { field, atMs };
    return isGone && !isOver;
  }
}
