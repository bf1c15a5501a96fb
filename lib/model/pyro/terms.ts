// Splits an effect's description into the terms that are known, and the words that are not.

import { type Meaning, VOCABULARY } from "./vocabulary.ts";

export type Quantity =
  | "calibreMm"
  | "heightM"
  | "durationS"
  | "ownDurationS"
  | "prefireS"
  | "liftS"
  | "delayS"
  | "gapS"
  | "shots"
  | "fanDeg"
  | "rows";

/** `text` is as it was written. */
export type Term = { text: string } & (Meaning | { quantity: Quantity; value: number } | { isUnknown: true });

/** The rest of a longer description is not read. */
const LONGEST_READ = 1000;

/** What follows a number, what it then measures, and the factor to that quantity's unit. */
const UNITS: Array<[unit: string, Quantity, factor: number]> = [
  ["s?\\s*pft", "prefireS", 1],
  ["s?\\s*lft", "liftS", 1],
  ["s?\\s*dly", "delayS", 1],
  ["s?\\s*dur", "ownDurationS", 1],
  ["s?\\s*cds", "gapS", 1],
  ["mm|毫米", "calibreMm", 1],
  [`"|”|''|′′|inch(?:es)?|in|英寸|寸`, "calibreMm", 25.4],
  ["m?\\s*htm|met(?:er|re)s?|m|米", "heightM", 1],
  ["ft|feet|foot|'", "heightM", 0.3048],
  ["ms|毫秒", "durationS", 0.001],
  ["sec(?:ond)?s?|s|秒", "durationS", 1],
  ["min(?:ute)?s?|分钟", "durationS", 60],
  ["shots?|times|x|连发|发|次", "shots", 1],
  ["deg(?:rees?)?|°|度", "fanDeg", 1],
  ["rows?|排", "rows", 1],
];

/** Chinese has no spaces, so only Latin words need an end. */
const WORD_END = "(?:(?<![a-z])|(?![a-z]))";
const NUMBER = "\\d+(?:[.,]\\d+)?|\\.\\d+";
const PHRASES = [...VOCABULARY.keys()]
  .sort((a, b) => b.length - a.length)
  .map((phrase) => phrase.replace("+", "\\+").replace(" ", "\\s+"));

const TERM = new RegExp(
  [
    `(${NUMBER})[\\s-]*(?:${UNITS.map(([unit]) => `(${unit})`).join("|")})${WORD_END}`,
    "chain\\s+of\\s+(?<chained>\\d+)",
    // A shot's label, or a cake's list of tubes.
    "(?<label>\\([a-z]\\)|\\([^()\\s]*/[a-z]{3}\\))",
    `(?<phrase>${PHRASES.join("|")})(?:色|(?<=[a-z])s)?${WORD_END}`,
    `[a-z]+|${NUMBER}|(?<letter>\\p{L})`,
  ].join("|"),
  "giu",
);

export function termsOf(description: string): Term[] {
  const terms: Term[] = [];
  let lettersEnd = -1;
  // NFKC turns full-width digits and signs into ASCII.
  for (const match of description.slice(0, LONGEST_READ).normalize("NFKC").matchAll(TERM)) {
    const [text, number] = match;
    const { chained, label, phrase, letter } = match.groups ?? {};
    const meaning = phrase && VOCABULARY.get(phrase.toLowerCase().replace(/\s+/, " "));
    if (number) {
      const [, quantity, factor] = UNITS[UNITS.findIndex((_, index) => match[index + 2] !== undefined)];
      terms.push({ text, quantity, value: Number(number.replace(",", ".")) * factor });
    } else if (chained) terms.push({ text, quantity: "shots", value: Number(chained) });
    else if (meaning) terms.push({ text, ...meaning });
    else if (label) terms.push(...labelTerms(label));
    else if (letter && match.index === lettersEnd) terms[terms.length - 1].text += text;
    else terms.push({ text, isUnknown: true });
    if (letter) lettersEnd = match.index + text.length;
  }
  return terms;
}

/** Of a list of tubes only the pattern "fan" is read. */
function labelTerms(text: string): Term[] {
  if (text.length === 3) return [{ text, structure: "and" }];
  return [/fnt\)$/i.test(text) ? { text, structure: "fan" } : { text, isUnknown: true }];
}
