// What the crew did, as a recording's events.
import type { Signature } from "#contract/api/readiness-schemas.ts";
import type { AuditCode } from "#contract/endpoints/audit-sentence.ts";
import { READINESS_VERDICT_LABELS, readinessReasonOf } from "#contract/health/readiness-reasons.ts";
import { eventMessages } from "#contract/messages/events.ts";
import { readinessCodec } from "#contract/wire/codecs.ts";
import { formatIdRanges, parseIdRanges } from "#core/drones/id-ranges.ts";
import type { NewEvent } from "#formats/recording/event-log.ts";
import { type LoggedCommand, type Problem, ReadinessService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";

const ASK = { timeoutMs: 2000 };
/** Facts as old as a station's poll will do, and spare state a survey just as the fleet takes off. */
const MAX_AGE_MS = 2000;

export function commandEvent(command: LoggedCommand, problems: readonly Problem[]): NewEvent {
  const { actor, code, status, acknowledged } = command;
  const params = { ...command.params, actor, status };
  if (!acknowledged) return { kind: "command", code, params, droneIds: idsIn(command.params.drones) };
  const droneIds = problems.find((problem) => problem.code === acknowledged)?.droneIds ?? [];
  return { kind: "acknowledgement", code: acknowledged, params, droneIds };
}

/** The ticks, overrides and sign-off that stand, as the commands that made them. Never rejects. */
export async function standingPreflight(bus: Bus): Promise<NewEvent[]> {
  const asked = bus.request(ReadinessService.method.getReadiness, { maxAgeMs: MAX_AGE_MS }, ASK);
  const readiness = (await asked.catch(() => undefined))?.readiness;
  if (!readiness) return [{ kind: "command", ...eventMessages.preflightUnknown(), severity: "warning" }];
  const { checklist, overrides, signOff } = readinessCodec.fromWire(readiness);
  const events = checklist.flatMap(({ text, ticked }) =>
    ticked ? stood("tickChecklistItem", ticked, { item: text }) : [],
  );
  for (const { code, droneIds, note, by } of overrides) {
    const { en, zh } = readinessReasonOf(code).label;
    const params = { reason: en, reasonZh: zh, drones: formatIdRanges(droneIds), note };
    events.push({ ...stood("overrideReason", by, params), droneIds });
  }
  if (!signOff) return events;
  const { en, zh } = READINESS_VERDICT_LABELS[signOff.verdict];
  events.push(stood("signOff", signOff.by, { verdict: en, verdictZh: zh, ...signOff.counts }));
  if (signOff.outdated) events.push({ kind: "command", ...eventMessages.signOffOutdated(), severity: "warning" });
  return events;
}

function stood(code: AuditCode, by: Signature, params: NewEvent["params"]): NewEvent {
  return { kind: "command", code, params: { ...params, actor: by.name, status: 200, doneAt: by.time } };
}

/** The audit log cuts a long list short, and logs a refused command's ids as they were given. */
function idsIn(ranges = ""): number[] {
  try {
    return [...parseIdRanges(ranges.replace(/,[^,]*…$/, ""))];
  } catch {
    return [];
  }
}
