import type { Problem } from "../api/status-schemas.ts";
import type { Language } from "../messages/define-messages.ts";
import { stageDescriber } from "../messages/stage-catalog.ts";
import { headlineOf, wordProblem } from "./word-problem.ts";

/** A problem as the crew reads it. */
export function describeProblem(problem: Problem, language: Language): string {
  return wordProblem(problem, language, stageDescriber);
}

export function problemHeadline(problem: Problem, language: Language): string {
  return headlineOf(describeProblem(problem, language));
}
