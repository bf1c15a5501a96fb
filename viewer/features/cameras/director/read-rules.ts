import * as z from "zod/mini";
import { syntaxErrorIn } from "#formats/json/syntax-error.ts";
import { messageText } from "#ui/language/messages.ts";
import { DEFAULT_RULES, type RuleTable, ruleTable } from "./rules.ts";
import { strings } from "./strings.ts";

/** A table, or else its faults in the present language. A field that its top level leaves out keeps its default. */
export function readRules(text: string): { table?: RuleTable; faults: string[] } {
  const json = text.replace(/^\uFEFF/, "");
  let given: unknown;
  try {
    given = JSON.parse(json);
  } catch {
    const { line, fault } = syntaxErrorIn(json);
    return { faults: [strings().json(line, messageText(fault))] };
  }
  const { data, error } = ruleTable.safeParse(z.util.isObject(given) ? { ...DEFAULT_RULES, ...given } : given);
  if (data) return { table: data, faults: [] };
  const faults = error.issues.flatMap((issue) => {
    const paths = issue.code === "unrecognized_keys" ? issue.keys.map((key) => [...issue.path, key]) : [issue.path];
    return paths.map((path) => (path.length > 0 ? strings().at(placesOf(path, given), issue.message) : issue.message));
  });
  return { faults };
}

/** As JSON to edit, with each condition and each shot on one line. */
export function writeRules(table: RuleTable): string {
  const leaf = /\{\n\s+("(?:reading|shot)"[^{}]*?)\n\s+\}/g;
  return JSON.stringify(table, null, 2).replace(leaf, (_, fields: string) => `{ ${fields.replace(/\n\s+/g, " ")} }`);
}

/** The rule, by its row and its name, and then the field, such as `when[0].below`. */
function placesOf(path: PropertyKey[], table: unknown): string[] {
  const [, index, ...field] = path;
  if (typeof index !== "number") return [z.core.toDotPath(path)];
  const name: unknown = Object(table).rules?.[index]?.name;
  return [strings().rule(index + 1, typeof name === "string" ? name : ""), z.core.toDotPath(field)].filter(Boolean);
}
