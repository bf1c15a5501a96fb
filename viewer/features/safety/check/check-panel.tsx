import type { JSX } from "preact";
import type { ShowSummary } from "#client/index.ts";
import { Allowed, WhyNot } from "#session/controls/allowed.tsx";
import { useSession } from "#session/session.ts";
import { ShowChoice } from "#session/shows/show-choice.tsx";
import { Refusal } from "#ui/forms/command.tsx";
import { commonStrings } from "#ui/language/common-strings.ts";
import { Button } from "#ui/widgets/button.tsx";
import { Progress } from "#ui/widgets/progress.tsx";
import { chosenOwnerOf } from "../limits/limits-store.ts";
import { checkerOf } from "./checker.ts";
import { Result } from "./result.tsx";
import { strings } from "./strings.ts";

export function CheckPanel(): JSX.Element {
  const session = useSession();
  const checker = checkerOf(session);
  const show = checker.show();
  const text = strings();
  if (!show)
    return <p class="panel-body hint">{session.link.shows.value ? text.noShows : commonStrings().unknownOffline}</p>;
  const result = checker.resultOf(show.id);
  const failure = checker.task.failure.value;
  return (
    <div class="panel-body">
      <div class="field">
        <ShowChoice
          label={text.show}
          showId={show.id}
          disabled={!!checker.task.running.value}
          onChange={(id) => (checker.chosenId.value = id)}
        />
        <Actions show={show} hasResult={!!result} />
        <WhyNot needs="checkShow" />
        {failure?.show.id === show.id && <Refusal error={failure.error} />}
      </div>
      {result ? (
        <Result key={show.id} show={show} result={result} />
      ) : (
        <p class="hint">{show.isRecording ? text.stillRecording : text.intro}</p>
      )}
    </div>
  );
}

function Actions({ show, hasResult }: { show: ShowSummary; hasResult: boolean }): JSX.Element {
  const session = useSession();
  const checker = checkerOf(session);
  const work = checker.task.running.value;
  const text = strings();
  if (work) {
    const job = session.link.shows.value?.jobs.findLast(({ kind, name }) => kind === "check" && name === show.name);
    const label = text.working[work.kind];
    return <Progress progress={job?.progress ?? null} cancel={work.cancel} label={label} />;
  }
  const showLimits = (): void => {
    chosenOwnerOf(session).value = show.id;
    session.layout.show("limits");
  };
  return (
    <div class="chips">
      <Allowed needs="checkShow">
        <Button
          label={hasResult ? text.checkAgain : text.check}
          class="primary"
          disabled={show.isRecording}
          onClick={() => checker.check(show)}
        />
      </Allowed>
      <Button label={text.limits} class="raised" onClick={showLimits} />
      {hasResult && (
        <Button
          label={text.report}
          class="raised"
          title={text.reportHint}
          onClick={() => checker.downloadReport(show)}
        />
      )}
    </div>
  );
}
