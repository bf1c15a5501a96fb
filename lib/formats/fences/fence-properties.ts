// A map feature's properties as plain text, however its program nests them.

import { fittedName } from "#contract/api/fitted-name.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";

/** The first that is there counts. */
const NAME_KEYS = ["name", "title", "名称", "zonename", "label", "名字", "identifier"];
/** Objects whose members count as the feature's own. */
const WRAPPER = /^(layer|extent|limits|verticallimits|properties|extendedproperties|attributes|tags)$/;
const DEEPEST = 3;
/** Of a text, this much is searched for words. */
const LONGEST_TEXT = 2000;

export interface Property {
  /** In lower case, with nothing but letters and digits. */
  key: string;
  /** The key as the file gives it. */
  label: string;
  /** Never empty. */
  text: string;
}

export function propertiesOf(given: Record<string, unknown>, prefix = "", depth = 0): Property[] {
  return Object.entries(given).flatMap(([ownLabel, value]) => {
    const label = prefix + ownLabel.slice(0, 80);
    const key = keyOf(label);
    const text = textOf(value)?.trim();
    if (text === undefined) {
      return depth < DEEPEST ? propertiesOf(Object(value), WRAPPER.test(key) ? "" : `${label}.`, depth + 1) : [];
    }
    if (key === "description") return describedProperties(label, text);
    return text === "" ? [] : [{ key, label, text: text.slice(0, LONGEST_TEXT) }];
  });
}

export function nameOf(properties: Property[], warn?: (warning: CodedMessage) => void): string {
  const named = NAME_KEYS.map((wanted) => properties.find(({ key }) => key === wanted)).find(Boolean);
  return fittedName(named?.text, warn) ?? "";
}

/** In lower case, with a space between words: `noFly_zone1` is `no fly zone 1`. */
export function wordsOf(text: string): string {
  return text
    .slice(0, LONGEST_TEXT)
    .normalize("NFKC")
    .replace(/(?<=[a-z])(?=[A-Z])|(?<=[a-zA-Z])(?=\d)|(?<=\d)(?=[a-zA-Z])/g, " ")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

function keyOf(label: string): string {
  return wordsOf(label).replaceAll(" ", "");
}

/** Unset for an object or a list whose members are properties of their own. */
function textOf(value: unknown): string | undefined {
  if (typeof value !== "object" || value === null) return String(value ?? "");
  if (Array.isArray(value)) {
    // Not by commas, or [0, 50] would read as the decimal 0,50.
    if (value.every((item) => typeof item !== "object")) return value.join("; ");
    // ED-318 gives a text in several languages.
    const texts = value.map(Object).filter(({ text }) => typeof text === "string");
    return (texts.find(({ lang }) => /^en/i.test(lang)) ?? texts[0])?.text;
  }
  const { value: amount, en, "@type": _markup, ...rest }: Record<string, unknown> = Object(value);
  if (typeof en === "string") return en;
  // Like {"value": 400, "unit": "ft", "reference": "AGL"}.
  const parts = [amount, ...Object.values(rest)].filter((part) => typeof part !== "object");
  return amount === undefined ? undefined : parts.join(" ");
}

/** Mapping programs put a feature's fields into its description, as a table or as lines like `Ceiling: 50 m`. */
function describedProperties(label: string, html: string): Property[] {
  const lines = html
    .slice(0, 10 * LONGEST_TEXT)
    .replace(/<\/t[dh]>\s*<td[^<>]*>/gi, ":")
    .replace(/<(br|\/p|\/tr|\/div|\/li)\b[^<>]*>/gi, "\n")
    .replace(/<[^<>]*>|&nbsp;/g, " ")
    .split(/[\n;；]/)
    .map((line) => line.trim().slice(0, LONGEST_TEXT))
    .filter(Boolean);
  return lines.flatMap((line) => {
    const [, field, text] = /^([^:：=]{1,40})[:：=]\s*(\S.*)$/.exec(line) ?? [];
    const whole = { key: "description", label, text: line };
    return field ? [{ key: keyOf(field), label: field.trim(), text }, whole] : [whole];
  });
}
