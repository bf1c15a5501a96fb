import type * as z from "zod/mini";
import { withDefaultRules } from "#contract/api/default-director-rules.ts";
import { type RuleTable, ruleTableSchema } from "#contract/api/director-rules.ts";
import { strings } from "./strings.ts";

const ruleTable = ruleTableSchema(strings);

interface Parsed {
  /** Undefined if the text is not JSON. */
  given?: unknown;
  table?: RuleTable | undefined;
  issues: z.core.$ZodIssue[];
}

/** A field that the top level leaves out keeps its default. `readRules` also puts the faults into words. */
export function parseRules(text: string): Parsed {
  let given: unknown;
  try {
    given = JSON.parse(withoutMark(text));
  } catch {
    return { issues: [] };
  }
  const { data, error } = ruleTable.safeParse(withDefaultRules(given));
  return { given, table: data, issues: error?.issues ?? [] };
}

/** Without a byte-order mark, which some editors add. */
export function withoutMark(text: string): string {
  return text.replace(/^\uFEFF/, "");
}

/** As JSON to edit, with each condition, shot and point of a curve on one line. */
export function writeRules(table: RuleTable): string {
  const leaf = /\{\n\s+("(?:reading|shot|speedMps)"[^{}]*?)\n\s+\}/g;
  return JSON.stringify(table, null, 2).replace(leaf, (_, fields: string) => `{ ${fields.replace(/\n\s+/g, " ")} }`);
}
