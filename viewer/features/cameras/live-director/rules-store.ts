import { computed, type ReadonlySignal, signal, untracked } from "@preact/signals";
import { DEFAULT_RULES } from "#contract/api/default-director-rules.ts";
import type { RuleTable } from "#contract/api/director-rules.ts";
import { StoredEntry } from "#session/settings/stored-entry.ts";
import { parseRules, writeRules } from "../director/rules-json.ts";

/** The rules in use, and this browser's with their text being edited. Invalid text is kept for correction, and changes nothing. */
export class RulesStore {
  /** The show's, if it has any. */
  readonly inUse: ReadonlySignal<RuleTable>;
  /** This browser's, or those of a view. */
  readonly table = signal(DEFAULT_RULES);
  readonly draft = signal(writeRules(DEFAULT_RULES));
  readonly #stored = new StoredEntry("swarmstage.director-rules");
  readonly isUnsaved = computed(() => this.#stored.trouble.value === "unsaved");
  /** The text that was last applied, valid or not. */
  readonly applied = signal(this.draft.peek());

  constructor(ofShow: () => RuleTable | null | undefined) {
    this.inUse = computed(() => ofShow() ?? this.table.value);
    const stored = this.#stored.readText();
    if (typeof stored === "string") this.#read(stored);
  }

  apply(): void {
    const json = this.draft.peek();
    if (this.#read(json)) this.#stored.writeText(json);
  }

  /** Uses the rules of a link or a push, without overwriting this browser's stored ones. */
  borrow(rules: unknown): void {
    if (this.#read(JSON.stringify(rules, null, 2))) this.draft.value = writeRules(this.table.peek());
  }

  reset(): void {
    this.table.value = DEFAULT_RULES;
    this.draft.value = this.applied.value = writeRules(DEFAULT_RULES);
    this.#stored.writeText(null);
  }

  #read(json: string): boolean {
    const { table } = untracked(() => parseRules(json));
    this.draft.value = this.applied.value = json;
    if (table) this.table.value = table;
    return !!table;
  }
}
