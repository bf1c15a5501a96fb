import type { CodedMessage } from "#core/errors/coded-message.ts";
import type { ParamsOf } from "../messages/define-messages.ts";
import { dmxProblems } from "./dmx-problems.ts";
import { healthProblems } from "./health-problems.ts";
import { ingestProblems } from "./ingest-problems.ts";
import { safetyProblems } from "./safety-problems.ts";
import { showProblems } from "./show-problems.ts";
import { skybrushProblems } from "./skybrush-problems.ts";
import { stageProblems } from "./stage-problems.ts";
import { standbyProblems } from "./standby-problems.ts";

/** Every kind of problem: a message with a severity. Their codes are a namespace of their own. */
export const PROBLEMS = {
  ...ingestProblems,
  ...skybrushProblems,
  ...dmxProblems,
  ...stageProblems,
  ...standbyProblems,
  ...healthProblems,
  ...showProblems,
  ...safetyProblems,
};

export type ProblemCode = keyof typeof PROBLEMS;
/** Those that its wording names, and any more that programs read. */
export type ProblemParams<Code extends ProblemCode> = {
  [Name in Exclude<keyof ParamsOf<(typeof PROBLEMS)[Code]["wording"]>, "count">]: Name extends "reason"
    ? string | CodedMessage
    : string;
} & Record<string, string | CodedMessage>;
