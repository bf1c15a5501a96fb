import type { Problem } from "../api/status-schemas.ts";
import type { Language } from "../messages/define-messages.ts";
import type { Describer } from "../messages/describer.ts";
import { PROBLEMS, type ProblemCode } from "./catalog.ts";

/** `describer` words the reason that a problem quotes. A code that this version does not know keeps its message. */
export function wordProblem(problem: Problem, language: Language, describer: Describer): string {
  const { code, count, params, reasonNote, message } = problem;
  if (!Object.hasOwn(PROBLEMS, code)) return message;
  const { wording } = PROBLEMS[code as ProblemCode];
  return describer.describeWording(wording, { ...params, ...(reasonNote && { reason: reasonNote }), count }, language);
}

/** A problem's first sentence, which says what is wrong without the remedy. */
export function headlineOf(text: string): string {
  return text.split(/\.(?: |$)|。/)[0];
}
