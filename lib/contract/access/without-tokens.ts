import type { CodedMessage, MessageParam } from "#core/errors/coded-message.ts";

/**
 * For text that repeats what a user gave, who may have pasted a token in the wrong place. `known` is found as it is, and
 * as JSON and a link spell it. Other tokens are found by their pattern: a lookup would let anyone test guesses.
 */
export function withoutTokens(text: string, known: string | undefined): string {
  const spellings = known ? [JSON.stringify(known).slice(1, -1), encodeURIComponent(known), known] : [];
  const hidden = spellings.reduce((rest, spelling) => rest.replaceAll(spelling, "[token]"), text);
  return hidden.replace(/sws_[\w-]{16,}/g, "[token]");
}

/** The message with `change` applied to its sentence and to every text among its parameters. */
export function mapTexts({ code, params, detail }: CodedMessage, change: (text: string) => string): CodedMessage {
  const map = (value: MessageParam): MessageParam => {
    if (Array.isArray(value)) return value.map(map);
    if (typeof value === "string") return change(value);
    return value && typeof value === "object" ? mapTexts(value, change) : value;
  };
  const entries = Object.entries(params).map(([name, value]) => [name, map(value)]);
  return { code, params: Object.fromEntries(entries), detail: change(detail) };
}
