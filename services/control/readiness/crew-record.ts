// What the crew has set, ticked, overridden and signed, as it is stored.
import { z } from "zod";
import {
  checklistItem,
  reasonOverride,
  type Signature,
  signOff,
  slotTolerances,
} from "#contract/api/readiness-schemas.ts";
import { CREW_LIMITS, DEFAULT_SLOT_TOLERANCES } from "#contract/limits/readiness-limits.ts";

const VALID_MS = CREW_LIMITS.validH * 3_600_000;
/** A clock that was set back by more than this no longer tells how old an entry is. */
const CLOCK_STEP_MS = 3_600_000;

/** Of the show that was compared then; empty if there was none. */
const fingerprint = z.string();

export const crewRecord = z.object({
  tolerances: slotTolerances,
  checklist: z.array(checklistItem),
  overrides: z.array(reasonOverride.omit({ coveredIds: true }).extend({ fingerprint })),
  signOff: signOff
    .omit({ outdated: true })
    .extend({ fingerprint, concerns: z.array(reasonOverride.pick({ code: true, droneIds: true })) })
    .nullable(),
});
export type CrewRecord = z.infer<typeof crewRecord>;

export const EMPTY_RECORD: CrewRecord = {
  tolerances: DEFAULT_SLOT_TOLERANCES,
  checklist: [],
  overrides: [],
  signOff: null,
};

/** Without the ticks, overrides and sign-off of an earlier night. It goes by the time of day, to outlast a restart. */
export function currentRecord(record: CrewRecord, unixMs: number): CrewRecord {
  return keepingOnly(record, ({ time }) => {
    const ageMs = unixMs - Date.parse(time);
    return ageMs < VALID_MS && ageMs > -CLOCK_STEP_MS;
  });
}

export function keepingOnly(record: CrewRecord, isKept: (signature: Signature) => boolean): CrewRecord {
  return {
    ...record,
    checklist: record.checklist.map((item) => (item.ticked && isKept(item.ticked) ? item : { ...item, ticked: null })),
    overrides: record.overrides.filter(({ by }) => isKept(by)),
    signOff: record.signOff && isKept(record.signOff.by) ? record.signOff : null,
  };
}
