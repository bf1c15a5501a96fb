import type { Language } from "../problems/definition.ts";

/** One reason for which a check is incomplete: what was not checked and what to do, in each language. */
export type Wording<Param extends string> = Record<Language, (params: Record<Param, string>) => string>;

export function wording<Param extends string = never>(texts: Wording<Param>): Wording<Param> {
  return texts;
}

/** One of a table's reasons, with the values that its wording names. */
export type ReasonIn<Table> = {
  [Code in keyof Table]: {
    code: Code;
    params: Table[Code] extends Wording<infer Param> ? Record<Param, string> : never;
  };
}[keyof Table];
