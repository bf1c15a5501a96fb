import type { CodedMessage } from "#core/errors/coded-message.ts";
import { csvMessages } from "./csv-import.ts";
import { fillTemplate, type Language, type Wording } from "./define-messages.ts";
import { fileMessages } from "./files.ts";
import { foreignFileMessages } from "./foreign-files.ts";
import { generalMessages } from "./general.ts";
import { ingestMessages } from "./ingest.ts";
import { jsonMessages } from "./json.ts";
import { runtimeMessages } from "./runtime.ts";
import { documentMessages } from "./show-document.ts";
import { importMessages } from "./show-import.ts";
import { skycMessages } from "./skyc-import.ts";
import { slotCsvMessages } from "./slot-csv.ts";
import { bindingMessages, stateMessages } from "./state.ts";
import { vendorMessages } from "./vendor-import.ts";

/** Every message. A code is in one table only. */
export const MESSAGE_TABLES: Array<Record<string, { wording: Wording }>> = [
  // One a line, in the order of the alphabet.
  bindingMessages,
  csvMessages,
  documentMessages,
  fileMessages,
  foreignFileMessages,
  generalMessages,
  importMessages,
  ingestMessages,
  jsonMessages,
  runtimeMessages,
  skycMessages,
  slotCsvMessages,
  stateMessages,
  vendorMessages,
];

const WORDINGS = new Map(MESSAGE_TABLES.flatMap(Object.entries).map(([code, { wording }]) => [code, wording]));
const PUNCTUATION = { en: { list: ", ", where: ": " }, zh: { list: "、", where: "：" } };

/** A message as the crew reads it. A code that this version does not know keeps the sentence that it came with. */
export function describeMessage({ code, params, detail }: CodedMessage, language: Language): string {
  const template = WORDINGS.get(code)?.[language];
  if (template === undefined) return detail;
  const { list, where } = PUNCTUATION[language];
  const describe = (nested: CodedMessage): string => describeMessage(nested, language);
  const place = params.where === undefined ? "" : fillTemplate(`{where}${where}`, params, describe, where);
  return place + fillTemplate(template, params, describe, list);
}
