import type { JSX } from "preact";
import { ApiError, type ShowSummary } from "#client/index.ts";
import { useSession } from "#session/session.ts";
import { distinctName } from "#session/shows/distinct-name.ts";
import { revealShow } from "#session/shows/reveal-show.ts";
import { Refusal } from "#ui/forms/command.tsx";
import { commonStrings } from "#ui/language/common-strings.ts";
import { Alert } from "#ui/widgets/alert.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { lazy } from "#ui/widgets/lazy.tsx";
import { OwnJobProgress } from "../jobs/job-progress.tsx";
import { dismissOutcome, ownJobOf } from "../jobs/own-job.ts";
import { strings } from "./strings.ts";

const ImportAgain = lazy(async () => (await import("../import/import-again.tsx")).ImportAgain);

/**
 * The progress and outcome of this station's import or bake, over the stage of any workspace. It is no dialog, since
 * that would take the keys from an operator who has gone on to run a show.
 */
export function JobNotice(): JSX.Element | null {
  const session = useSession();
  const { task, obstacle, baked } = ownJobOf(session);
  const failure = task.failure.value;
  const hasOutcome = !!(failure ?? obstacle.value ?? baked.value);
  if (!hasOutcome && !task.running.value) return null;
  const text = strings();
  const isFileRefused = failure?.kind === "open" && failure.error instanceof ApiError && failure.error.status === 400;
  return (
    <section class="job-notice surface" aria-label={text.notice}>
      <div class="field">
        <OwnJobProgress />
        <Alert look="warning" text={obstacle.value?.()} />
        {failure && <h2>{text.failed[failure.kind](failure.name)}</h2>}
        <Refusal error={failure?.error} />
        {isFileRefused && <ImportAgain />}
        {baked.value && <Baked show={baked.value} />}
      </div>
      {hasOutcome && <Button label={commonStrings().close} onClick={() => dismissOutcome(session)} />}
    </section>
  );
}

function Baked({ show }: { show: ShowSummary }): JSX.Element {
  const session = useSession();
  const text = strings();
  const open = (): void => {
    dismissOutcome(session);
    session.layout.enter("design");
    revealShow(session, show);
  };
  return (
    <div class="job" aria-live="polite">
      <span>{text.baked(distinctName(session.link, show))}</span>
      <Button label={text.seeInDesign} class="raised" onClick={open} />
    </div>
  );
}
