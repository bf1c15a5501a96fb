import type { MessageInitShape } from "@bufbuild/protobuf";
import { isLowerLimit, LIVE_KINDS } from "#contract/limits/safety-limits.ts";
import { listParams } from "#contract/messages/define-messages.ts";
import type { ProblemBoard } from "#contract/problems/board.ts";
import { PROBLEM_OF_KIND } from "#contract/problems/safety-problems.ts";
import { bytesOf, MAX_DRONES } from "#core/drones/columns.ts";
import { idsWhere } from "#core/drones/id-ranges.ts";
import type { SafetyStatusSchema } from "#proto";
import type { KindSummary } from "./active-violations.ts";
import type { LiveChecks, LiveSummary } from "./live-checks.ts";
import { UNCHECKED_PROBLEMS } from "./unchecked-drones.ts";

export type Status = Omit<MessageInitShape<typeof SafetyStatusSchema>, "$typeName">;

const NAMED_FENCES = 3;

export function statusOf(current: LiveSummary, checks: LiveChecks): Status {
  const { checkedDrones, closestM, shown, hidden, coveredDrones, hasNoFrames } = current;
  const uncheckedDrones = dronesOf(current.unchecked).length;
  const figures = { checkedDrones, closestM, uncheckedDrones, coveredDrones, isSilent: hasNoFrames };
  const all = [...hidden, ...shown];
  if (all.length === 0) return figures;
  const masks = new Uint8Array(MAX_DRONES);
  for (const summary of all) {
    const bit = 1 << LIVE_KINDS.indexOf(summary.kind);
    const isOfHidden = hidden.includes(summary);
    for (const id of summary.droneIds) if (!isOfHidden || checks.isDriven[id] === 0) masks[id] |= bit;
  }
  const offenderIds = idsWhere((id) => masks[id] !== 0);
  const hiddenIds = dronesOf(hidden).filter((id) => checks.isDriven[id] === 1);
  return {
    ...figures,
    violations: all.flatMap(({ worst }) => worst),
    totalViolations: all.reduce((sum, { total }) => sum + total, 0),
    offenderIds: bytesOf(offenderIds),
    offenderKinds: new Uint8Array(offenderIds.map((id) => masks[id])),
    hiddenOffenderIds: bytesOf(hiddenIds),
    hiddenOffenderPositionsCm: bytesOf(checks.live.positionsOf(hiddenIds)),
  };
}

/** One problem for each kind of limit, whether its drones are shown or hidden; and one for each way of going unchecked. */
export function reportProblems({ shown, hidden, unchecked }: LiveSummary, problems: ProblemBoard): void {
  for (const code of UNCHECKED_PROBLEMS) {
    const { droneIds = [], longestS = 0 } = unchecked.find((summary) => summary.code === code) ?? {};
    problems.report(code, { count: droneIds.length, droneIds, params: { longestS: longestS.toFixed(1) } });
  }
  for (const kind of LIVE_KINDS) {
    const summaries = [...shown, ...hidden].filter((summary) => summary.kind === kind);
    const droneIds = dronesOf(summaries);
    const [worst] = summaries
      .flatMap((summary) => summary.worst.slice(0, 1))
      .sort((a, b) => (isLowerLimit(kind) ? a.value - b.value : b.value - a.value));
    const fences = new Set(summaries.flatMap((summary) => summary.worst.flatMap(({ fenceName }) => fenceName ?? [])));
    const params = worst && {
      worst: worst.value.toFixed(2),
      limit: String(worst.limit),
      hidden: summaries.some((summary) => hidden.includes(summary)) ? "yes" : "",
      ...listParams("fence", [...fences], NAMED_FENCES),
    };
    problems.report(PROBLEM_OF_KIND[kind], params && { count: droneIds.length, droneIds, params });
  }
}

function dronesOf(summaries: Array<Pick<KindSummary, "droneIds">>): Uint16Array {
  if (summaries.length <= 1) return summaries[0]?.droneIds ?? new Uint16Array();
  const isIn = new Uint8Array(MAX_DRONES);
  for (const { droneIds } of summaries) for (const id of droneIds) isIn[id] = 1;
  return idsWhere((id) => isIn[id] === 1);
}
