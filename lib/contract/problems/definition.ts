export type Severity = "info" | "warning" | "error";
export type Language = "en" | "zh";

/** A problem's own values, and its count written for reading. */
type Values<Param extends string> = Record<Param | "count", string>;

/** One kind of problem: how bad it is and, in each language, what is wrong and what to do. */
export interface ProblemDefinition<Param extends string> {
  severity: Severity;
  en(values: Values<Param>): string;
  zh(values: Values<Param>): string;
}

export function defineProblem<Param extends string = never>(
  definition: ProblemDefinition<Param>,
): ProblemDefinition<Param> {
  return definition;
}
