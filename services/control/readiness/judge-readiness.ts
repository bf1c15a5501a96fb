import type {
  Readiness,
  ReadinessGroup,
  ReadinessReason,
  ReasonOverride,
  SignOff,
} from "#contract/api/readiness-schemas.ts";
import { groundingFinder } from "#contract/health/groundings.ts";
import {
  describeReadinessReason,
  READINESS_ORDER,
  type ReadinessCode,
  readinessReasonOf,
} from "#contract/health/readiness-reasons.ts";
import { SEVERITIES } from "#contract/limits/api-enums.ts";
import { listParams } from "#contract/messages/define-messages.ts";
import { formatIdRanges } from "#core/drones/id-ranges.ts";
import type { CrewRecord } from "./crew-record.ts";
import type { Facts } from "./facts.ts";
import { FAR_OFF_FACTOR, type Findings, type Inspection, inspectDrones } from "./inspect-drones.ts";

export type Judgement = Omit<Readiness, "tag">;

/** An override of one of these is about one show, as it was placed and slotted then. */
const SLOT_CODES: string[] = ["slotEmpty", "farOffSlot", "offSlot", "wrongHeading"] satisfies ReadinessCode[];
const SHOW_CODES = {
  failed: "showFailed",
  breaksSiteFence: "showBreaksSiteFence",
  incomplete: "showIncomplete",
  checking: "showChecking",
  unchecked: "showUnchecked",
} as const;

/**
 * The one judgement of whether the fleet may fly. Whatever is wrong or not known is a reason, the lack of aircraft
 * included, so `go` is only ever given where there is none. `record` holds only what still counts.
 */
export function judgeReadiness(facts: Facts, record: CrewRecord): Judgement {
  const { fleet, launch } = facts;
  const { tolerances, checklist } = record;
  const groundingOf = groundingFinder(facts.groundings ?? []);
  const noteOf = (id: number): string | undefined => groundingOf(id, fleet?.names.get(id) || null)?.note;
  const isGrounded = (id: number): boolean => noteOf(id) !== undefined;
  const notesOf = (ids: number[]) =>
    listParams(
      "notes",
      ids.map((id) => `${id}: ${noteOf(id)}`),
    );
  const inspection = fleet ? inspectDrones(fleet, launch, tolerances, isGrounded) : uninspected(launch?.aircraftIds);
  const { standing, overrides } = applyOverrides(inspection.needed.findings, record, launch?.fingerprint);
  const reasonsIn = (findings: Findings): ReadinessReason[] =>
    [...findings].map(([code, ids]) =>
      reasonFor(code, code === "grounded" ? notesOf(ids) : paramsOf(code, record), ids),
    );

  const absentIds = overrides.flatMap(({ code, coveredIds }) => (code === "slotEmpty" ? coveredIds : []));
  const absent = new Set(absentIds);
  const presentIds = inspection.needed.ids.filter((id) => !absent.has(id));
  const needed = sortDrones(presentIds, [...reasonsIn(standing), ...generalReasons(facts, record, inspection)]);
  // Without state there is no finding against any drone, and nothing for any either.
  if (!fleet) needed.unknownIds = needed.readyIds.splice(0);
  const covered = new Set(overrides.flatMap(({ coveredIds }) => coveredIds));
  const spareReasons = reasonsIn(inspection.spares.findings).map((reason) => ({ ...reason, canOverride: false }));

  const judged = {
    verdict: verdictOf(needed.reasons),
    counts: { ready: needed.readyIds.length, notReady: needed.notReadyIds.length, unknown: needed.unknownIds.length },
    ...needed,
    overriddenIds: needed.readyIds.filter((id) => covered.has(id)),
    absentIds: absentIds.sort((a, b) => a - b),
    spares: sortDrones(inspection.spares.ids, spareReasons),
    notChecked: [...reasonsIn(inspection.notChecked), ...generalOmissions(facts)],
    ...{ show: launch?.show ?? null, tolerances, checklist, overrides },
  };
  return { ...judged, signOff: signOffOf(record, judged, facts) };
}

/** All that a signer sees of what is wrong, whether or not it is overridden, and which aircraft are simulated. */
export function concernsOf({ reasons, overrides, notChecked }: Omit<Judgement, "signOff">): Concern[] {
  const overridden = overrides.filter(({ coveredIds }) => coveredIds.length > 0);
  return [
    ...[...reasons, ...notChecked.filter(isSimulated)].map(({ code, droneIds }) => ({ code, droneIds })),
    ...overridden.map(({ code, coveredIds }) => ({ code, droneIds: coveredIds })),
  ];
}

type Concern = Pick<ReadinessReason, "code" | "droneIds">;

const isSimulated = ({ code }: Concern): boolean => code === "simulated";

function verdictOf(reasons: ReadinessReason[]): Readiness["verdict"] {
  if (reasons.some(({ severity }) => severity !== "info")) return "noGo";
  return reasons.length > 0 ? "unknown" : "go";
}

function uninspected(slotIds: Iterable<number> = []): Inspection {
  const groupOf = (ids: Iterable<number>) => ({ ids: [...ids], findings: new Map() });
  return { needed: groupOf(slotIds), spares: groupOf([]), notChecked: new Map(), hasAircraft: false };
}

/** Those that are about the stage, the show or the checklist, and so name no drone. */
function generalReasons(facts: Facts, { checklist }: CrewRecord, { hasAircraft }: Inspection): ReadinessReason[] {
  const { fleet, launch, recorder } = facts;
  const reasons: ReadinessReason[] = [];
  const give = (code: ReadinessCode, params = {}) => reasons.push(reasonFor(code, params));
  const down = new Set(facts.downServices);
  if (!fleet) down.add("state");
  if (launch === undefined || !recorder) down.add("sequencer");
  if (down.size > 0) give("serviceDown", { services: [...down].sort().join(", ") });
  if (!facts.groundings) give("groundingsUnknown");
  if (fleet && !hasAircraft) give("noAircraft");
  if (fleet?.hasSenderConflict) give("senderConflict");
  if (launch) {
    const { show, unassignedSlots } = launch;
    if (show.verdict !== "passed") give(SHOW_CODES[show.verdict], { name: show.name });
    if (show.approval && show.approval.status !== "current") {
      give("showNotAsApproved", { name: show.name, version: String(show.approval.version) });
    }
    if (unassignedSlots.length > 0) give("slotsUnassigned", { slots: formatIdRanges(unassignedSlots) });
  }
  if (recorder?.isOn && recorder.isFailing) give("recorderFailing");
  if (recorder?.isOn && recorder.isSpaceLow)
    give("diskSpaceLow", { neededMb: (recorder.neededBytes / 1e6).toFixed(0) });
  const open = checklist.filter(({ ticked }) => !ticked).length;
  if (open > 0) give("checklistOpen", { count: String(open) });
  return reasons;
}

/** What was not checked, apart from any drone. A recorder that is off was somebody's choice, so it is no reason. */
function generalOmissions({ launch, recorder }: Facts): ReadinessReason[] {
  return [
    ...(launch === null ? [reasonFor("noShowCompared")] : []),
    ...(recorder?.isOn === false ? [reasonFor("recorderOff")] : []),
    ...(recorder?.isOn && recorder.freeBytes === null ? [reasonFor("diskSpaceUnknown")] : []),
  ];
}

function applyOverrides(
  findings: Findings,
  record: CrewRecord,
  showFingerprint = "",
): { standing: Findings; overrides: ReasonOverride[] } {
  const standing = new Map(findings);
  const overrides = record.overrides.map(({ fingerprint, ...override }) => {
    const { code, droneIds } = override;
    const named = new Set(SLOT_CODES.includes(code) && fingerprint !== showFingerprint ? [] : droneIds);
    const found = standing.get(code) ?? [];
    const left = found.filter((id) => !named.has(id));
    if (left.length > 0) standing.set(code, left);
    else standing.delete(code);
    return { ...override, coveredIds: found.filter((id) => named.has(id)) };
  });
  return { standing, overrides };
}

function sortDrones(ids: number[], reasons: ReadinessReason[]): ReadinessGroup {
  const idsOf = (some: ReadinessReason[]) => new Set(some.flatMap(({ droneIds }) => droneIds));
  const notReady = idsOf(reasons.filter(({ severity }) => severity !== "info"));
  const unknown = idsOf(reasons.filter(({ severity }) => severity === "info"));
  const severityOf = ({ severity }: ReadinessReason): number => SEVERITIES.toWire(severity);
  const placeOf = ({ code }: ReadinessReason): number => READINESS_ORDER.indexOf(code);
  return {
    readyIds: ids.filter((id) => !notReady.has(id) && !unknown.has(id)),
    notReadyIds: ids.filter((id) => notReady.has(id)),
    unknownIds: ids.filter((id) => !notReady.has(id) && unknown.has(id)),
    reasons: reasons.toSorted((a, b) => severityOf(b) - severityOf(a) || placeOf(a) - placeOf(b)),
  };
}

function reasonFor(code: string, params: Record<string, string> = {}, droneIds: number[] = []): ReadinessReason {
  const { severity } = readinessReasonOf(code);
  const detail = describeReadinessReason({ code, params }, "en");
  const canOverride = severity !== "info" && code !== "grounded" && droneIds.length > 0;
  return { code, severity, params, detail, droneIds, canOverride };
}

function paramsOf(code: string, { tolerances: { slotDistanceM, slotHeadingDeg } }: CrewRecord): Record<string, string> {
  if (code === "offSlot") return { distanceM: String(slotDistanceM) };
  if (code === "farOffSlot") return { distanceM: String(Number((slotDistanceM * FAR_OFF_FACTOR).toFixed(2))) };
  return code === "wrongHeading" ? { headingDeg: String(slotHeadingDeg) } : {};
}

function signOffOf({ signOff }: CrewRecord, now: Omit<Judgement, "signOff">, { launch }: Facts): SignOff | null {
  if (!signOff) return null;
  const { fingerprint, concerns, ...signed } = signOff;
  if (launch !== undefined && fingerprint !== (launch?.fingerprint ?? ""))
    return { ...signed, outdated: "showChanged" };
  const isNew = ({ code, droneIds }: Concern): boolean => {
    const seen = concerns.filter((concern) => concern.code === code);
    const seenIds = new Set(seen.flatMap((concern) => concern.droneIds));
    return seen.length === 0 || droneIds.some((id) => !seenIds.has(id));
  };
  // What was signed in training says nothing of the real aircraft that take the same ids.
  const simulatedIds = new Set(now.notChecked.find(isSimulated)?.droneIds);
  const hasBecomeReal = concerns.find(isSimulated)?.droneIds.some((id) => !simulatedIds.has(id));
  const { ready, notReady } = now.counts;
  const hasWorsened = ready < signed.counts.ready || notReady > signed.counts.notReady || concernsOf(now).some(isNew);
  return { ...signed, outdated: hasWorsened || hasBecomeReal ? "worsened" : null };
}
