import type { CodedMessage } from "#core/errors/coded-message.ts";
import { describeWording } from "../messages/catalog.ts";
import type { Language, ParamsOf } from "../messages/define-messages.ts";
import { accessProblems } from "./access-problems.ts";
import { clockProblems } from "./clock-problems.ts";
import { ingestProblems } from "./ingest-problems.ts";
import { limitProblems } from "./limit-problems.ts";
import { planProblems } from "./plan-problems.ts";
import { receiverProblems } from "./receiver-problems.ts";
import { recordingProblems } from "./recording-problems.ts";
import { safetyProblems } from "./safety-problems.ts";
import { showProblems } from "./show-problems.ts";
import { simulatorProblems } from "./simulator-problems.ts";
import { stageProblems } from "./stage-problems.ts";

/** Every kind of problem: a message with a severity. Their codes are a namespace of their own. */
export const PROBLEMS = {
  ...ingestProblems,
  ...receiverProblems,
  ...stageProblems,
  ...showProblems,
  ...recordingProblems,
  ...accessProblems,
  ...clockProblems,
  ...planProblems,
  ...safetyProblems,
  ...limitProblems,
  ...simulatorProblems,
};

export type ProblemCode = keyof typeof PROBLEMS;
/** Those that its wording names, and any more that programs read. */
export type ProblemParams<Code extends ProblemCode> = {
  [Name in Exclude<keyof ParamsOf<(typeof PROBLEMS)[Code]["wording"]>, "count">]: Name extends "reason"
    ? string | CodedMessage
    : string;
} & Record<string, string | CodedMessage>;

interface ReportedProblem {
  code: string;
  count: number;
  params: Record<string, string>;
  reasonNote?: CodedMessage | undefined;
  message: string;
}

/** A problem as the crew reads it. A code that this version does not know keeps the message that it came with. */
export function describeProblem(
  { code, count, params, reasonNote, message }: ReportedProblem,
  language: Language,
): string {
  if (!Object.hasOwn(PROBLEMS, code)) return message;
  const { wording } = PROBLEMS[code as ProblemCode];
  return describeWording(wording, { ...params, ...(reasonNote && { reason: reasonNote }), count }, language);
}
