import { signal } from "@preact/signals";

const FORMAT_VERSION = 1;

/** One key of `localStorage`. A browser that forbids storage throws on any access, which only sets `trouble`. */
export class StoredEntry {
  /** Why the values in use may not be the stored ones. */
  readonly trouble = signal<"damaged" | "unsaved" | undefined>();
  readonly #key: string;

  constructor(key: string) {
    this.#key = key;
  }

  /** Null if nothing is stored, and undefined if storage is forbidden. */
  readText(): string | null | undefined {
    return this.#attempt(() => localStorage.getItem(this.#key));
  }

  /** Null removes the entry. */
  writeText(text: string | null): void {
    this.#attempt(() => (text === null ? localStorage.removeItem(this.#key) : localStorage.setItem(this.#key, text)));
  }

  /** What `writeFields` stored: none if that is missing or damaged, and undefined if storage is forbidden. */
  readFields(): Record<string, unknown> | undefined {
    const text = this.readText();
    if (text === undefined) return undefined;
    const { version, ...fields } = text === null ? { version: FORMAT_VERSION } : fieldsOf(text);
    if (version === FORMAT_VERSION) return fields;
    this.trouble.value = "damaged";
    return {};
  }

  writeFields(fields: object): void {
    this.writeText(JSON.stringify({ version: FORMAT_VERSION, ...fields }));
  }

  #attempt<Value>(useStorage: () => Value): Value | undefined {
    try {
      const value = useStorage();
      this.trouble.value = undefined;
      return value;
    } catch {
      this.trouble.value = "unsaved";
      return undefined;
    }
  }
}

function fieldsOf(text: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(text) };
  } catch {
    return {};
  }
}
