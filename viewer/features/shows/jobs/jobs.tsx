import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Job } from "#client/index.ts";
import { perSession, type Session, useSession } from "#session/session.ts";
import { Refusal } from "#ui/forms/command.tsx";
import { commonStrings } from "#ui/language/common-strings.ts";
import { CancellableTask } from "#ui/state/cancellable-task.ts";
import { Button } from "#ui/widgets/button.tsx";
import { Progress } from "#ui/widgets/progress.tsx";
import { strings } from "./strings.ts";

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
const OTHER_PANELS_JOBS = ["check", "dropZone"];

// Kept outside the panel, so that closing it neither cancels the job nor loses its error.
const ownJobOf = perSession(() => ({ task: new CancellableTask<Work>(), ownStep: signal<Step | undefined>() }));

/** A station runs one job at a time. */
export function hasOwnJob(session: Session): boolean {
  return ownJobOf(session).task.running.value !== undefined;
}

export async function startJob(
  session: Session,
  kind: Work["kind"],
  name: string,
  request: (signal: AbortSignal, report: (step: Step | undefined) => void) => Promise<unknown>,
): Promise<void> {
  const { task, ownStep } = ownJobOf(session);
  await task.run({ kind, name }, (signal) =>
    request(signal, (step) => (ownStep.value = step)).finally(() => (ownStep.value = undefined)),
  );
}

/** Every station's jobs. Only the one that began a job can cancel it. */
export function JobList(): JSX.Element {
  const session = useSession();
  const { task, ownStep } = ownJobOf(session);
  const { failure } = task;
  const jobs = session.link.shows.value?.jobs ?? [];
  const work = task.running.value;
  const ownJob =
    work &&
    jobs.findLast(({ kind }) => !OTHER_PANELS_JOBS.includes(kind) && (kind === "bake") === (work.kind === "bake"));
  return (
    <>
      {work && <JobProgress {...work} progress={ownJob?.progress ?? null} {...ownStep.value} />}
      {jobs.map((job) => job !== ownJob && <JobProgress key={job.id} {...job} />)}
      {failure.value && (
        <div class="job">
          <span>{failure.value.name}</span>
          <Button label={commonStrings().close} onClick={() => (failure.value = undefined)} />
          <Refusal error={failure.value.error} />
        </div>
      )}
    </>
  );
}

function JobProgress(props: Omit<Job, "id"> & { cancel?: AbortController; label?(): string }): JSX.Element {
  const { kind, name, progress, cancel } = props;
  const text = strings();
  const labels: Partial<Record<string, typeof text.opening>> = {
    bake: text.baking,
    check: text.checking,
    dropZone: text.findingZone,
  };
  return (
    <Progress label={props.label?.() ?? (labels[kind] ?? text.opening)(name)} progress={progress} cancel={cancel} />
  );
}
