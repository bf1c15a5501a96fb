import type { Problem } from "../api/status-schemas.ts";
import type { Language } from "../messages/define-messages.ts";
import { stageDescriber } from "../messages/stage-catalog.ts";
import { PROBLEMS, type ProblemCode } from "./catalog.ts";

/** A problem as the crew reads it. A code that this version does not know keeps the message that it came with. */
export function describeProblem({ code, count, params, reasonNote, message }: Problem, language: Language): string {
  if (!Object.hasOwn(PROBLEMS, code)) return message;
  const { wording } = PROBLEMS[code as ProblemCode];
  return stageDescriber.describeWording(
    wording,
    { ...params, ...(reasonNote && { reason: reasonNote }), count },
    language,
  );
}

/** Its first sentence, which says what is wrong without the remedy. */
export function problemHeadline(problem: Problem, language: Language): string {
  return describeProblem(problem, language).split(/\.(?: |$)|。/)[0];
}
