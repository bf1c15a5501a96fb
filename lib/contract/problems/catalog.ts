import { ACCESS_PROBLEMS } from "./access-problems.ts";
import { CLOCK_PROBLEMS } from "./clock-problems.ts";
import type { Language, ProblemDefinition } from "./definition.ts";
import { INGEST_PROBLEMS } from "./ingest-problems.ts";
import { LIMIT_PROBLEMS } from "./limit-problems.ts";
import { PLAN_PROBLEMS } from "./plan-problems.ts";
import { RECEIVER_PROBLEMS } from "./receiver-problems.ts";
import { RECORDING_PROBLEMS } from "./recording-problems.ts";
import { SAFETY_PROBLEMS } from "./safety-problems.ts";
import { SHOW_PROBLEMS } from "./show-problems.ts";
import { SIMULATOR_PROBLEMS } from "./simulator-problems.ts";
import { STAGE_PROBLEMS } from "./stage-problems.ts";

/** Every kind of problem, by its code. */
export const PROBLEMS = {
  ...INGEST_PROBLEMS,
  ...RECEIVER_PROBLEMS,
  ...STAGE_PROBLEMS,
  ...SHOW_PROBLEMS,
  ...RECORDING_PROBLEMS,
  ...ACCESS_PROBLEMS,
  ...CLOCK_PROBLEMS,
  ...PLAN_PROBLEMS,
  ...SAFETY_PROBLEMS,
  ...LIMIT_PROBLEMS,
  ...SIMULATOR_PROBLEMS,
};

export type ProblemCode = keyof typeof PROBLEMS;
export type ProblemParams<Code extends ProblemCode> =
  (typeof PROBLEMS)[Code] extends ProblemDefinition<infer Param> ? Record<Exclude<Param, "count">, string> : never;

interface Describable {
  code: string;
  count: number;
  params: Record<string, string>;
  message?: string;
}

/** A problem's text in a language. A code that this version does not know keeps the message it came with. */
export function describeProblem({ code, count, params, message }: Describable, language: Language): string {
  if (!Object.hasOwn(PROBLEMS, code)) return message ?? code;
  const definition: ProblemDefinition<string> = PROBLEMS[code as ProblemCode];
  // Not `toLocaleString`, whose first call holds up the thread, and so the picture, for some 50 ms.
  return definition[language]({ ...params, count: String(count).replace(/\B(?=(\d{3})+$)/g, ",") });
}
