/**
 * For text that repeats what a user gave, who may have pasted a token in the wrong place. `known` is found as it is, and
 * as JSON and a link spell it. Other tokens go by their shape: looking each word up would let anyone try out guesses.
 */
export function withoutTokens(text: string, known: string | undefined): string {
  const spellings = known ? [JSON.stringify(known).slice(1, -1), encodeURIComponent(known), known] : [];
  const hidden = spellings.reduce((rest, spelling) => rest.replaceAll(spelling, "[token]"), text);
  return hidden.replace(/sws_[\w-]{16,}/g, "[token]");
}
