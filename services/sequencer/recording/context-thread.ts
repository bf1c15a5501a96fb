// The work on a finished recording's context that is too long for the thread that plays.
import { workerData } from "node:worker_threads";
import { describeProblem } from "#contract/problems/catalog.ts";
import { isSystemError, reasonOf } from "#core/errors/caught.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { PlanCopy } from "#formats/recording/context/plan-copy.ts";
import { type Periods, readCopyOfPlan, readPeriods } from "#formats/recording/context/read-context.ts";
import { copyWithPlan, type NewPlan } from "#formats/recording/context/replace-plan.ts";
import { unreadable } from "#formats/recording/open-recording.ts";
import { answerWith } from "#runtime/threads/thread-task.ts";
import { type Facts, factsOf } from "./facts.ts";

export type ContextTask = { path: string } & (
  | { kind: "periods" }
  | { kind: "copy"; name: string }
  | { kind: "replacePlan"; outPath: string; plan: NewPlan | null }
);
export interface ContextResults {
  periods: Periods;
  copy: PlanCopy<ArrayBuffer>;
  replacePlan: Facts;
}

const task: ContextTask = workerData;

async function replacePlan(outPath: string, plan: NewPlan | null): Promise<Facts> {
  try {
    const index = await copyWithPlan(task.path, outPath, plan);
    return factsOf(index, index.fileBytes);
  } catch (error) {
    if (error instanceof RequestFailure) throw error;
    if (!isSystemError(error)) throw unreadable(task.path, error);
    const params = { file: outPath, reason: reasonOf(error) };
    throw new RequestFailure(507, describeProblem({ code: "storeFailed", count: 1, params }, "en"));
  }
}

await answerWith<ContextResults[ContextTask["kind"]]>(
  () => {
    if (task.kind === "periods") return readPeriods(task.path);
    return task.kind === "copy" ? readCopyOfPlan(task.path, task.name) : replacePlan(task.outPath, task.plan);
  },
  (result) => ("tracks" in result ? result.tracks.flat() : []),
);
