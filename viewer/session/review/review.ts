import { computed, effect, signal } from "@preact/signals";
import type { Layout } from "../layout/layout.ts";
import type { Link } from "../link/link.ts";
import type { SettingsStore } from "../settings/store.ts";
import type { ReviewedFlight } from "./reviewed-flight.ts";

/** Which recording this station reviews, if any. Nobody else is affected, and leaving the workspace ends it. */
export class Review {
  readonly #flight = signal<ReviewedFlight | undefined>();
  readonly flight = computed(() => this.#flight.value);
  readonly isOpen = computed(() => !!this.#flight.value);
  /** The code of a review could not be fetched. A browser remembers that until the page is loaded again. */
  readonly isUnloadable = signal(false);
  readonly #link: Link;
  readonly #settings: SettingsStore;
  readonly #layout: Layout;
  /** Counts the calls of `open` and `close`, so that only the last takes effect. */
  #calls = 0;

  constructor(link: Link, settings: SettingsStore, layout: Layout) {
    this.#link = link;
    this.#settings = settings;
    this.#layout = layout;
    effect(() => {
      if (this.isOpen.value && (layout.workspace.value !== "review" || layout.kiosk.value)) this.close();
    });
  }

  /** Enters the Review workspace. If that recording is open already, it only goes to `timeS`. */
  open(id: string, timeS?: number): void {
    const [before, call] = [this.#flight.peek(), ++this.#calls];
    if (before?.id === id) {
      if (timeS !== undefined) before.clock.seek(timeS);
      return;
    }
    if (this.#layout.workspace.peek() !== "review") this.#layout.enter("review");
    // It is kept out of the page's first load.
    void import("./reviewed-flight.ts").then(
      ({ ReviewedFlight }) => {
        if (call !== this.#calls) return;
        before?.close();
        this.#flight.value = new ReviewedFlight(this.#link, this.#settings, id, timeS);
      },
      () => (this.isUnloadable.value = true),
    );
  }

  /** Back to the present. */
  close(): void {
    this.#calls++;
    this.#flight.peek()?.close();
    this.#flight.value = undefined;
  }
}
