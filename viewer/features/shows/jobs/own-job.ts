import { signal } from "@preact/signals";
import type { Job, ShowSummary } from "#client/index.ts";
import { perSession, type Session } from "#session/session.ts";
import { CancellableTask } from "#ui/state/cancellable-task.ts";

interface Work {
  kind: "bake" | "open";
  name: string;
}

/** Work in the page before the server's job starts, such as packing or uploading. */
export interface Step {
  label(): string;
  progress: number;
}

/** The kinds of job that other panels begin. */
const OTHER_PANELS_JOBS = ["check", "dropZone", "review"];

/** The import or bake that this station began. It runs one at a time. */
export const ownJobOf = perSession(() => ({
  task: new CancellableTask<Work>(),
  step: signal<Step | undefined>(),
  /** Why an import went no further, if no request was refused. A function, so that it follows the language. */
  obstacle: signal<(() => string) | undefined>(),
  baked: signal<ShowSummary | undefined>(),
}));

export function hasOwnJob(session: Session): boolean {
  return ownJobOf(session).task.running.value !== undefined;
}

export async function startJob(
  session: Session,
  work: Work,
  request: (signal: AbortSignal, report: (step: Step | undefined) => void) => Promise<unknown>,
): Promise<void> {
  const { task, step } = ownJobOf(session);
  dismissOutcome(session);
  await task.run(work, (signal) =>
    request(signal, (now) => (step.value = now)).finally(() => (step.value = undefined)),
  );
}

export function dismissOutcome(session: Session): void {
  const { task, obstacle, baked } = ownJobOf(session);
  task.failure.value = obstacle.value = baked.value = undefined;
}

/** The server's side of this station's job, once it has begun. */
export function ownServerJob(session: Session): Job | undefined {
  const work = ownJobOf(session).task.running.value;
  const jobs = session.link.shows.value?.jobs.filter(({ kind }) => !OTHER_PANELS_JOBS.includes(kind));
  return work && jobs?.findLast(({ kind }) => (kind === "bake") === (work.kind === "bake"));
}
