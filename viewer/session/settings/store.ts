import { computed, signal } from "@preact/signals";
import { defaultSettings, type Settings, stationSettings } from "./settings.ts";
import { StoredEntry } from "./stored-entry.ts";

/** Only what the user chose is stored, so the rest goes on following the defaults. */
export class SettingsStore {
  readonly #stored = new StoredEntry("swarmstage.station");
  readonly #choices = signal<Partial<Settings>>({});
  readonly current = computed((): Settings => ({ ...defaultSettings(), ...this.#choices.value }));
  readonly trouble = this.#stored.trouble;

  /** Keeps every valid choice, and reports if any had to be left out. */
  constructor({ readsStored = true } = {}) {
    const fields = (readsStored && this.#stored.readFields()) || {};
    const known = Object.entries(stationSettings.shape).filter(([name]) => name in fields);
    const valid = known.filter(([name, schema]) => schema.safeParse(fields[name]).success);
    this.#choices.value = Object.fromEntries(valid.map(([name]) => [name, fields[name]]));
    if (valid.length < known.length) this.trouble.value = "damaged";
  }

  /** For a page that must leave the console's stored choices alone. */
  borrow(choices: Partial<Settings>): void {
    this.#choices.value = { ...this.#choices.value, ...choices };
  }

  change(choices: Partial<Settings>): void {
    this.borrow(choices);
    this.#stored.writeFields(this.#choices.value);
  }
}
