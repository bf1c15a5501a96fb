import type { CodedMessage } from "#core/errors/coded-message.ts";
import type { ParamsOf } from "../messages/define-messages.ts";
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
