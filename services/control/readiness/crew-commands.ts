// Each command names the one thing that it changes, so that two operators never undo each other's work.
import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { parseRequest } from "#contract/api/parse-request.ts";
import {
  type ChecklistItem,
  checklistItemChange,
  newChecklistItem,
  type OverrideRequest,
  overrideRequest,
  type Signature,
  type SignOffRequest,
  signOffRequest,
  slotTolerances,
} from "#contract/api/readiness-schemas.ts";
import { readinessReasonOf } from "#contract/health/readiness-reasons.ts";
import { CREW_LIMITS } from "#contract/limits/readiness-limits.ts";
import { someOf } from "#contract/messages/general.ts";
import { readinessMessages } from "#contract/messages/readiness.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { ChecklistItemChange, CrewCommand } from "#proto";
import { type CrewRecord, keepingOnly } from "./crew-record.ts";
import type { Facts } from "./facts.ts";
import { concernsOf, judgeReadiness } from "./judge-readiness.ts";

interface Situation {
  record: CrewRecord;
  facts: Facts;
  by: Signature;
}

/** Returns the record as the command leaves it, or throws a `RequestFailure`. */
export function applyCommand(action: CrewCommand["action"], situation: Situation): CrewRecord {
  const { record, by } = situation;
  const { checklist, overrides } = record;
  const withTick = (item: ChecklistItem, ticked: Signature | null): CrewRecord => ({
    ...record,
    checklist: checklist.with(checklist.indexOf(item), { ...item, ticked: ticked && (item.ticked ?? ticked) }),
  });

  switch (action.case) {
    case "addItem":
      return { ...record, checklist: addItem(checklist, parseRequest(newChecklistItem, { text: action.value }).text) };
    case "changeItem":
      return { ...record, checklist: changeItem(checklist, action.value) };
    case "removeItem":
      return { ...record, checklist: checklist.toSpliced(checklist.indexOf(itemOf(checklist, action.value)), 1) };
    case "tick":
      return withTick(itemOf(checklist, action.value), by);
    case "untick":
      return withTick(itemOf(checklist, action.value), null);
    case "override": {
      const { code, droneIds, note } = action.value;
      return override(parseRequest(overrideRequest, { code, droneIds, note }), situation);
    }
    case "withdrawOverride": {
      const others = overrides.filter(({ id }) => id !== action.value);
      if (others.length === overrides.length) throw new RequestFailure(404, readinessMessages.noSuchOverride());
      return { ...record, overrides: others };
    }
    case "signOff": {
      const { ready, notReady, unknown } = action.value.counts ?? {};
      const seen = { verdict: action.value.verdict, counts: { ready, notReady, unknown } };
      return signOff(parseRequest(signOffRequest, seen), situation);
    }
    case "withdrawSignOff":
      return { ...record, signOff: null };
    case "reset":
      return keepingOnly(record, () => false);
    case "tolerances": {
      const { slotDistanceM = record.tolerances.slotDistanceM } = action.value;
      const { slotHeadingDeg = record.tolerances.slotHeadingDeg } = action.value;
      return { ...record, tolerances: parseRequest(slotTolerances, { slotDistanceM, slotHeadingDeg }) };
    }
    default:
      throw new RequestFailure(400, readinessMessages.crewActionMissing());
  }
}

function itemOf(checklist: ChecklistItem[], id: string): ChecklistItem {
  const item = checklist.find((one) => one.id === id);
  if (!item) throw new RequestFailure(404, readinessMessages.noSuchChecklistItem());
  return item;
}

function refuseRepeat(checklist: ChecklistItem[], text: string): void {
  if (!checklist.some((item) => item.text === text)) return;
  throw new RequestFailure(409, readinessMessages.checklistItemRepeated({ text }), { field: "text" });
}

function addItem(checklist: ChecklistItem[], text: string): ChecklistItem[] {
  const most = CREW_LIMITS.items;
  if (checklist.length >= most) throw new RequestFailure(409, readinessMessages.checklistFull({ most }));
  refuseRepeat(checklist, text);
  return [...checklist, { id: randomUUID(), text, ticked: null }];
}

function changeItem(checklist: ChecklistItem[], change: ChecklistItemChange): ChecklistItem[] {
  const item = itemOf(checklist, change.id);
  const given = parseRequest(checklistItemChange, { text: change.text, index: change.index });
  const { text = item.text, index = checklist.indexOf(item) } = given;
  const others = checklist.filter((other) => other !== item);
  refuseRepeat(others, text);
  // The tick was for the old words.
  return others.toSpliced(index, 0, text === item.text ? item : { ...item, text, ticked: null });
}

function override({ code, droneIds, note }: OverrideRequest, { record, facts, by }: Situation): CrewRecord {
  const most = CREW_LIMITS.overrides;
  if (record.overrides.length >= most) throw new RequestFailure(409, readinessMessages.tooManyOverrides({ most }));
  const reason = judgeReadiness(facts, record).reasons.find((one) => one.code === code);
  if (code === "grounded")
    throw new RequestFailure(409, readinessMessages.groundingNotOverridable(), { field: "code" });
  if (readinessReasonOf(code).severity === "info" || reason?.canOverride === false) {
    throw new RequestFailure(409, readinessMessages.reasonNotOverridable(), { field: "code" });
  }
  const ids = [...new Set(droneIds)].sort((a, b) => a - b);
  const standing = new Set(reason?.droneIds);
  const without = ids.filter((id) => !standing.has(id));
  if (without.length > 0) {
    throw new RequestFailure(409, readinessMessages.reasonNotStanding({ ids: someOf(without) }), { field: "droneIds" });
  }
  const added = { id: randomUUID(), code, droneIds: ids, note, by, fingerprint: facts.launch?.fingerprint ?? "" };
  return { ...record, overrides: [...record.overrides, added] };
}

function signOff(seen: SignOffRequest, { record, facts, by }: Situation): CrewRecord {
  const count = record.checklist.filter(({ ticked }) => !ticked).length;
  if (count > 0) throw new RequestFailure(409, readinessMessages.signOffNeedsTicks({ count }));
  const now = judgeReadiness(facts, record);
  if (seen.verdict !== now.verdict || !isDeepStrictEqual(seen.counts, now.counts)) {
    throw new RequestFailure(409, readinessMessages.signOffOvertaken(now.counts));
  }
  const show = { showName: now.show?.name ?? null, fingerprint: facts.launch?.fingerprint ?? "" };
  return { ...record, signOff: { ...seen, ...show, by, concerns: concernsOf(now) } };
}
