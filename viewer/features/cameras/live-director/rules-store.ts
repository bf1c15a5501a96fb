import { computed, signal } from "@preact/signals";

import { language } from "#ui/language/strings.ts";
import { readRules, writeRules } from "../director/read-rules.ts";
import type { RuleFault } from "../director/rule-faults.ts";
import { DEFAULT_RULES } from "../director/rules.ts";

/** A function, because a browser that forbids storage throws on any access to `localStorage`. */
type OpenStorage = () => Pick<Storage, "getItem" | "setItem" | "removeItem">;

const STORAGE_KEY = "swarmstage.director-rules";

/** The rules in use, and the text being edited. Invalid text is kept for correction, and changes nothing. */
export class RulesStore {
  readonly table = signal(DEFAULT_RULES);
  readonly draft = signal(writeRules(DEFAULT_RULES));
  readonly isUnsaved = signal(false);
  readonly #faults = signal<RuleFault[]>([]);
  /** One line for each fault; empty if there are none. */
  readonly complaint = computed(() => this.#faults.value.map((fault) => `\n${fault.message[language.value]}`).join(""));
  readonly #openStorage: OpenStorage;

  constructor(openStorage: OpenStorage) {
    this.#openStorage = openStorage;
    try {
      const stored = openStorage().getItem(STORAGE_KEY);
      if (stored !== null) this.#read(stored);
    } catch {
      this.isUnsaved.value = true;
    }
  }

  apply(): void {
    const json = this.draft.peek();
    if (this.#read(json)) this.#store((storage) => storage.setItem(STORAGE_KEY, json));
  }

  /** Uses the rules of a link or a push, without overwriting this browser's stored ones. */
  borrow(rules: unknown): void {
    if (this.#read(JSON.stringify(rules, null, 2))) this.draft.value = writeRules(this.table.peek());
  }

  reset(): void {
    this.table.value = DEFAULT_RULES;
    this.draft.value = writeRules(DEFAULT_RULES);
    this.#faults.value = [];
    this.#store((storage) => storage.removeItem(STORAGE_KEY));
  }

  #read(json: string): boolean {
    const { table, faults } = readRules(json);
    this.draft.value = json;
    this.#faults.value = faults;
    if (table) this.table.value = table;
    return !!table;
  }

  #store(change: (storage: ReturnType<OpenStorage>) => void): void {
    try {
      change(this.#openStorage());
      this.isUnsaved.value = false;
    } catch {
      this.isUnsaved.value = true;
    }
  }
}
