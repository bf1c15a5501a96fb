import type { FlightEvent } from "../api/event-schemas.ts";
import { auditSentence } from "../endpoints/audit-sentence.ts";
import { describeMessage, describeWording } from "../messages/catalog.ts";
import type { Language } from "../messages/define-messages.ts";
import { eventMessages } from "../messages/events.ts";
import { PROBLEMS, type ProblemCode } from "../problems/catalog.ts";
import { TELEMETRY } from "../telemetry/fields.ts";

type Described = Pick<FlightEvent, "kind" | "code" | "params">;

/** An event as the crew reads it. `code` is a problem's, an audit entry's or a message's, according to the kind. */
export function describeEvent(event: Described, language: Language): string {
  const { kind, code, params } = event;
  if (kind === "problem" && "change" in params) return describeProblemChange(event, language);
  if ("actor" in params) return describeCommand(event, language);
  const labels: Partial<Record<string, Record<Language, string>>> = TELEMETRY.flightMode.valueLabels;
  const [from, to] = [params.from, params.to].map((mode) => labels[String(mode)]?.[language] ?? mode);
  return describeMessage({ code, params: kind === "mode" ? { ...params, from, to } : params, detail: code }, language);
}

function describeProblemChange({ code, params }: Described, language: Language): string {
  const { change, message } = params;
  const wording = Object.hasOwn(PROBLEMS, code) ? PROBLEMS[code as ProblemCode].wording : undefined;
  const whole = wording ? describeWording(wording, params, language) : String(message);
  // Its remedy is of no use once it is over.
  const problem = change === "raised" || change === "grown" ? whole : whole.split(/(?<=\.) |(?<=。)/)[0];
  return describeMessage(eventMessages.problemChanged({ change, problem }), language);
}

function describeCommand({ kind, code, params }: Described, language: Language): string {
  const texts = Object.fromEntries(Object.entries(params).map(([name, value]) => [name, String(value)]));
  const entry = { actor: texts.actor, params: texts, status: Number(params.status) };
  const command = auditSentence({ ...entry, code: kind === "acknowledgement" ? "acknowledge" : code }, language);
  if (!texts.doneAt) return command;
  const time = `${texts.doneAt.slice(0, 19).replace("T", " ")} UTC`;
  return describeMessage(eventMessages.preflightStood({ time, command }), language);
}
