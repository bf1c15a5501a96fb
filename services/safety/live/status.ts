import type { MessageInitShape } from "@bufbuild/protobuf";
import { bytesOf, MAX_DRONES } from "../../../lib/columns/columns.ts";
import { idsWhere } from "../../../lib/drones/id-ranges.ts";
import type { ProblemBoard } from "../../../lib/problems/board.ts";
import { PROBLEM_OF_KIND } from "../../../lib/problems/safety-problems.ts";
import { FINDING_KINDS } from "../../../lib/safety/limits.ts";
import type { SafetyStatusSchema } from "../../../proto/index.ts";
import type { LiveChecks, Verdict } from "./live-checks.ts";
import type { KindSummary } from "./standing-violations.ts";

export type Status = Omit<MessageInitShape<typeof SafetyStatusSchema>, "$typeName">;

export function statusOf({ checkedDrones, closestM, shown, hidden }: Verdict, checks: LiveChecks): Status {
  const all = [...hidden, ...shown];
  if (all.length === 0) return { checkedDrones, closestM };
  const masks = new Uint8Array(MAX_DRONES);
  for (const summary of all) {
    const bit = 1 << FINDING_KINDS.indexOf(summary.kind);
    const isOfHidden = hidden.includes(summary);
    for (const id of summary.droneIds) if (!isOfHidden || checks.isDriven[id] === 0) masks[id] |= bit;
  }
  const offenderIds = idsWhere((id) => masks[id] !== 0);
  const hiddenIds = dronesOf(hidden).filter((id) => checks.isDriven[id] === 1);
  return {
    ...{ checkedDrones, closestM },
    violations: all.flatMap(({ worst }) => worst),
    totalViolations: all.reduce((sum, { total }) => sum + total, 0),
    offenderIds: bytesOf(offenderIds),
    offenderKinds: new Uint8Array(offenderIds.map((id) => masks[id])),
    hiddenOffenderIds: bytesOf(hiddenIds),
    hiddenOffenderPositionsCm: bytesOf(checks.live.positionsOf(hiddenIds)),
  };
}

/** One problem for each kind of limit, whether its drones are shown or hidden. */
export function reportProblems({ shown, hidden }: Verdict, problems: Pick<ProblemBoard, "report">): void {
  for (const kind of FINDING_KINDS) {
    const summaries = [...shown, ...hidden].filter((summary) => summary.kind === kind);
    const droneIds = dronesOf(summaries);
    const [worst] = summaries
      .flatMap((summary) => summary.worst.slice(0, 1))
      .sort((a, b) => (kind === "distance" ? a.value - b.value : b.value - a.value));
    problems.report(
      PROBLEM_OF_KIND[kind],
      worst && {
        count: droneIds.length,
        droneIds,
        params: {
          worst: worst.value.toFixed(2),
          limit: String(worst.limit),
          hidden: summaries.some((summary) => hidden.includes(summary)) ? "yes" : "",
        },
      },
    );
  }
}

function dronesOf(summaries: KindSummary[]): Uint16Array {
  if (summaries.length <= 1) return summaries[0]?.droneIds ?? new Uint16Array();
  const isIn = new Uint8Array(MAX_DRONES);
  for (const { droneIds } of summaries) for (const id of droneIds) isIn[id] = 1;
  return idsWhere((id) => isIn[id] === 1);
}
