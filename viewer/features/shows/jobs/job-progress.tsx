import type { JSX } from "preact";
import type { Job } from "#client/index.ts";
import { useSession } from "#session/session.ts";
import { Progress } from "#ui/widgets/progress.tsx";
import { ownJobOf, ownServerJob } from "./own-job.ts";
import { strings } from "./strings.ts";

/** Only the station that began a job can cancel it. */
export function OwnJobProgress(): JSX.Element | null {
  const session = useSession();
  const { task, step } = ownJobOf(session);
  const work = task.running.value;
  if (!work) return null;
  const progress = step.value?.progress ?? ownServerJob(session)?.progress ?? null;
  return <Progress label={step.value?.label() ?? labelOf(work)} progress={progress} cancel={work.cancel} />;
}

/** Everything else that the sequencer is working on, for any station. */
export function OtherJobs(): JSX.Element[] {
  const session = useSession();
  const own = ownServerJob(session);
  const others = session.link.shows.value?.jobs.filter((job) => job !== own) ?? [];
  return others.map((job) => <Progress key={job.id} label={labelOf(job)} progress={job.progress} />);
}

function labelOf({ kind, name }: Pick<Job, "kind" | "name">): string {
  const text = strings();
  const labels: Partial<Record<string, typeof text.opening>> = {
    bake: text.baking,
    check: text.checking,
    dropZone: text.findingZone,
    review: text.preparingReview,
  };
  return (labels[kind] ?? text.opening)(name);
}
