import { effect, signal } from "@preact/signals";
import { language } from "./strings.ts";
import type { Translator } from "./translator.ts";

const chinese = signal<Translator | undefined>(undefined);

// Fetched before it is needed, since a failure may be told when the gateway is gone. Without it, text stays English.
effect(() => {
  if (language.value !== "zh") return;
  import("./server-zh/catalogue.ts").then(
    ({ translator }) => (chinese.value = translator),
    (error: unknown) => console.warn("The Chinese for the server's messages did not load.", error),
  );
});

/** A refusal, warning or reason that the server worded in English, in the present language. Call it while rendering. */
export function serverText(english: string): string {
  return (language.value === "zh" && chinese.value?.translate(english)) || english;
}
