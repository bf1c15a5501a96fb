import { signal } from "@preact/signals";
import type { Language } from "#contract/messages/define-messages.ts";

export const language = signal<Language>("en");

/** The browser picks fonts, and a screen reader its voice, by the page's `lang`. */
export function switchLanguage(chosen: Language): void {
  language.value = chosen;
  document.documentElement.lang = chosen === "zh" ? "zh-Hans" : "en";
}

/**
 * A feature's strings. The Chinese table must have every key of the English one, or it does not compile. Returns a
 * getter for the current language's table; a component that calls it renders again when the language changes.
 */
export function defineStrings<Table>(en: Table, zh: NoInfer<Table>): () => Table {
  return () => (language.value === "zh" ? zh : en);
}
