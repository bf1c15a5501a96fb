import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Layout } from "../layout/layout.ts";
import type { Link } from "../link/link.ts";
import type { SettingsStore } from "../settings/store.ts";
import { ReviewedFlight } from "./reviewed-flight.ts";

/** Which recording this station reviews, if any. Nobody else is affected, and leaving the workspace ends it. */
export class Review {
  readonly #flight = signal<ReviewedFlight | undefined>();
  readonly flight = computed(() => this.#flight.value);
  readonly isOpen = computed(() => !!this.#flight.value);
  readonly #link: Link;
  readonly #settings: SettingsStore;
  readonly #layout: Layout;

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
    const before = this.#flight.peek();
    if (before?.id === id) {
      if (timeS !== undefined) before.clock.seek(timeS);
      return;
    }
    before?.close();
    const flight = untracked(() => new ReviewedFlight(this.#link, this.#settings, id, timeS));
    batch(() => {
      if (this.#layout.workspace.peek() !== "review") this.#layout.enter("review");
      this.#flight.value = flight;
    });
  }

  /** Back to the present. */
  close(): void {
    this.#flight.peek()?.close();
    this.#flight.value = undefined;
  }
}
