import type { CodedMessage } from "#core/errors/coded-message.ts";
import { displayName, type NameKind } from "./built-in-names.ts";
import { caseOf, fillTemplate, type Language, PUNCTUATION, type Wording } from "./define-messages.ts";
import { withFieldLabel } from "./field-labels.ts";
import { validationMessages } from "./validation.ts";

export type MessageTable = Record<string, { wording: Wording }>;
export type Describer = ReturnType<typeof describerOf>;

const NAME = /( ?)\{(\w+):(backend|person|file)\}( ?)/g;

/** The functions that word the messages of these tables. `quote` words any other, from the English that it came with. */
export function describerOf(tables: MessageTable[], quote = (detail: string, _language: Language) => detail) {
  const wordings = new Map(tables.flatMap(Object.entries).map(([code, { wording }]) => [code, wording]));

  /** A message as the crew reads it. A code that this version does not know keeps the sentence that it came with. */
  function describeMessage({ code, params, detail }: CodedMessage, language: Language): string {
    const wording = wordings.get(code);
    if (!wording) return quote(detail, language);
    const shown = Object.hasOwn(validationMessages, code) ? withFieldLabel(params, language) : params;
    return describeWording(wording, shown, language);
  }

  function describeWording(wording: Wording, params: CodedMessage["params"], language: Language): string {
    const template = caseOf(wording, params)[language].replace(NAME, (_, before, param, kind: NameKind, after) => {
      const shown = displayName(kind, String(params[param]), language);
      // Chinese has spaces only around Latin text.
      return shown === String(params[param]) ? `${before}{${param}}${after}` : shown;
    });
    return fillLocated(template, params, (nested) => describeMessage(nested, language), language);
  }

  /** A message's `detail`, with other names for the API's options, such as `{ firstId: "--first-id" }`. */
  function detailWithOptionNames({ code, params, detail }: CodedMessage, names: Record<string, string>): string {
    const wording = wordings.get(code);
    if (!wording || Object.hasOwn(validationMessages, code)) return detail;
    const { en, api = en } = caseOf(wording, params);
    const options = Object.fromEntries(Object.entries(names).map(([option, name]) => [`@${option}`, name]));
    return fillLocated(api, { ...params, ...options }, (nested) => detailWithOptionNames(nested, names), "en");
  }

  return { describeMessage, describeWording, detailWithOptionNames };
}

function fillLocated(
  template: string,
  params: CodedMessage["params"],
  describe: (nested: CodedMessage) => string,
  language: Language,
): string {
  const marks = PUNCTUATION[language];
  const text = fillTemplate(template, params, describe, marks);
  if (params.where === undefined) return text;
  const where = [params.where].flat().map((at) => (typeof at === "string" ? displayName("file", at, language) : at));
  return fillTemplate(`{where}${marks.where}`, { where }, describe, { ...marks, list: marks.where }) + text;
}
