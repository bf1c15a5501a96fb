// Which show was on the clock at each moment of a recording, and which of them the flight is compared with.
import { z } from "zod";
import type { Omission, StoredOmission } from "#contract/unchecked/omissions.ts";
import type { ClockMark } from "#model/shows/clock-marks.ts";

export const MARKS_NAME = "plan-marks.json";
const PLAN_OMISSIONS: ReadonlyArray<Omission["code"]> = ["planChanged", "otherShowCompared", "planNotKept"];

const planRef = z.object({
  showId: z.string(),
  name: z.string(),
  /** The attachment that holds it as it was. Null if no copy could be made. */
  copy: z.string().nullable(),
  maxDeviationM: z.number().positive(),
});
export type PlanRef = z.infer<typeof planRef>;

/** A mark overrides those listed before it that have the same time or a later one. `plan` is null where `planS` is. */
export const planMarks = z.array(
  z.object({ recordingS: z.number(), planS: z.number().nullable(), rate: z.number(), plan: planRef.nullable() }),
);
export type PlanMark = z.infer<typeof planMarks>[number];

export interface FlownPlan extends PlanRef {
  /** By time, and at least one. They leave out the time of any other plan. */
  marks: ClockMark[];
}

function withoutReplaced(marks: readonly PlanMark[]): PlanMark[] {
  const kept: PlanMark[] = [];
  for (const mark of marks) {
    while (kept.length > 0 && kept[kept.length - 1].recordingS >= mark.recordingS) kept.pop();
    kept.push(mark);
  }
  return kept;
}

/** For how long the clock ran on a plan between two times. */
export function runSOf(marks: readonly ClockMark[], fromS: number, toS: number): number {
  return marks.reduce((sumS, _, at) => sumS + runSOfMark(marks, at, fromS, toS), 0);
}

function runSOfMark(marks: readonly ClockMark[], at: number, fromS: number, toS: number): number {
  const { recordingS, rate } = marks[at];
  const endS = Math.min(toS, marks.at(at + 1)?.recordingS ?? toS);
  return rate > 0 ? Math.max(0, endS - Math.max(fromS, recordingS)) : 0;
}

/**
 * The flight's plan is the first show that ran, in the version that ran longest, with the strictest threshold under
 * which that ran. If none ran, it is the last that was on the clock. Whatever else ran is an omission.
 */
export function flownPlanOf(
  allMarks: readonly PlanMark[],
  durationS: number,
): { flown: FlownPlan | undefined; omissions: Omission[] } {
  const marks = withoutReplaced(allMarks);
  const planned = marks.flatMap(({ plan, recordingS }, at) =>
    plan ? [{ plan, recordingS, runS: runSOfMark(marks, at, 0, durationS) }] : [],
  );
  const runs = planned.filter(({ runS }) => runS > 0);
  const runSByCopy = new Map<string | null, number>();
  let chosen = (runs.at(0) ?? planned.at(-1))?.plan;
  if (!chosen) return { flown: undefined, omissions: [] };
  for (const { plan, runS } of runs) {
    if (plan.showId !== chosen.showId) continue;
    const sumS = (runSByCopy.get(plan.copy) ?? 0) + runS;
    if (sumS > (runSByCopy.get(chosen.copy) ?? 0)) chosen = plan;
    runSByCopy.set(plan.copy, sumS);
  }

  const { showId, name, copy } = chosen;
  const isChosen = (plan: PlanRef | null): boolean => plan?.showId === showId && plan.copy === copy;
  const omissions: Omission[] = copy === null ? [{ code: "planNotKept", params: { name } }] : [];
  const named = new Set<string>();
  let { maxDeviationM } = chosen;
  for (const { plan, recordingS } of runs) {
    if (isChosen(plan)) maxDeviationM = Math.min(maxDeviationM, plan.maxDeviationM);
    if (isChosen(plan) || named.has(plan.showId)) continue;
    named.add(plan.showId);
    const params = { name: plan.name, timeS: recordingS.toFixed(1) };
    omissions.push({ code: plan.showId === showId ? "planChanged" : "otherShowCompared", params });
  }

  const own: ClockMark[] = [];
  for (const { recordingS, planS, rate, plan } of marks) {
    if (isChosen(plan)) own.push({ recordingS, planS, rate });
    else if (typeof own.at(-1)?.planS === "number") own.push({ recordingS, planS: null, rate: 0 });
  }
  return { flown: { showId, name, copy, maxDeviationM, marks: own }, omissions };
}

export function isAboutPlan({ code }: StoredOmission): boolean {
  return PLAN_OMISSIONS.some((known) => known === code);
}
