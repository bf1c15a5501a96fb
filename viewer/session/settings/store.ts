import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { choicesFromText, defaultSettings, type Settings, textFromChoices } from "./settings.ts";

const STORAGE_KEY = "swarmstage.station";

/** A function, because a browser that forbids storage throws on any access to `localStorage`. */
export type OpenStorage = () => Pick<Storage, "getItem" | "setItem">;

export class SettingsStore {
  readonly current: ReadonlySignal<Settings>;
  /** Why the settings in use may not be the stored ones. */
  readonly trouble = signal<"damaged" | "unsaved" | undefined>();
  readonly #choices = signal<Partial<Settings>>({});
  readonly #openStorage: OpenStorage;

  constructor(openStorage: OpenStorage, browserLanguage: string) {
    this.#openStorage = openStorage;
    this.current = computed(() => ({ ...defaultSettings(browserLanguage), ...this.#choices.value }));
    try {
      const { choices, damaged } = choicesFromText(openStorage().getItem(STORAGE_KEY));
      this.#choices.value = choices;
      if (damaged) this.trouble.value = "damaged";
    } catch {
      this.trouble.value = "unsaved";
    }
  }

  change(choices: Partial<Settings>): void {
    this.#choices.value = { ...this.#choices.value, ...choices };
    try {
      this.#openStorage().setItem(STORAGE_KEY, textFromChoices(this.#choices.value));
      this.trouble.value = undefined;
    } catch {
      this.trouble.value = "unsaved";
    }
  }
}
