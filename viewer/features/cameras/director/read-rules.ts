import * as z from "zod/mini";
import type { RuleTable } from "#contract/api/director-rules.ts";
import { syntaxErrorIn } from "#formats/json/syntax-error.ts";
import { messageText } from "#ui/language/messages.ts";
import { parseRules, withoutMark } from "./rules-json.ts";
import { strings } from "./strings.ts";

/** A table, or else its faults in the present language. */
export function readRules(text: string): { table?: RuleTable; faults: string[] } {
  const { given, table, issues } = parseRules(text);
  if (table) return { table, faults: [] };
  if (given === undefined) {
    const { line, fault } = syntaxErrorIn(withoutMark(text));
    return { faults: [strings().json(line, messageText(fault))] };
  }
  const faults = issues.flatMap((issue) => {
    const paths = issue.code === "unrecognized_keys" ? issue.keys.map((key) => [...issue.path, key]) : [issue.path];
    return paths.map((path) => (path.length > 0 ? strings().at(placesOf(path, given), issue.message) : issue.message));
  });
  return { faults };
}

/** The rule, by its row and its name, and then the field, such as `when[0].below`. */
function placesOf(path: PropertyKey[], table: unknown): string[] {
  const [, index, ...field] = path;
  if (typeof index !== "number") return [z.core.toDotPath(path)];
  const name: unknown = Object(table).rules?.[index]?.name;
  return [strings().rule(index + 1, typeof name === "string" ? name : ""), z.core.toDotPath(field)].filter(Boolean);
}
