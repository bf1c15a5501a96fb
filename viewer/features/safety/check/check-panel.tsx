import type { JSX } from "preact";
import type { ShowSummary } from "#client/index.ts";
import { Allowed, WhyNot } from "#session/controls/allowed.tsx";
import { useSession } from "#session/session.ts";
import { ShowChoice } from "#session/shows/show-choice.tsx";
import { Refusal } from "#ui/forms/command.tsx";
import { commonStrings } from "#ui/language/common-strings.ts";
import { Button } from "#ui/widgets/button.tsx";
import { Progress } from "#ui/widgets/progress.tsx";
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
  const isBusy = !!checker.task.running.value;
  return (
    <div class="panel-body compact">
      <div class="show-row">
        <ShowChoice label={text.show} showId={show.id} disabled={isBusy} onChange={(id) => checker.choose(id)} />
        <Allowed needs="checkShow">
          <Button
            label={result ? text.checkAgain : text.check}
            class="primary"
            disabled={show.isRecording || isBusy}
            onClick={() => checker.check(show)}
          />
        </Allowed>
      </div>
      <Work show={show} />
      <WhyNot needs="checkShow" />
      {failure?.show.id === show.id && <Refusal error={failure.error} />}
      {result ? (
        <Result key={show.id} show={show} result={result} buttons={<Links show={show} />} />
      ) : (
        <>
          <div class="chips">
            <Links show={show} />
          </div>
          <p class="hint">{show.isRecording ? text.stillRecording : text.intro}</p>
        </>
      )}
    </div>
  );
}

function Work({ show }: { show: ShowSummary }): JSX.Element | null {
  const session = useSession();
  const work = checkerOf(session).task.running.value;
  if (!work) return null;
  const job = session.link.shows.value?.jobs.findLast(({ kind, name }) => kind === "check" && name === show.name);
  return <Progress progress={job?.progress ?? null} cancel={work.cancel} label={strings().working[work.kind]} />;
}

/** The report makes its own check, so it needs none before it. */
function Links({ show }: { show: ShowSummary }): JSX.Element {
  const session = useSession();
  const checker = checkerOf(session);
  const text = strings();
  const showLimits = (): void => {
    checker.choose(show.id);
    session.layout.show("limits");
  };
  return (
    <>
      <Button
        label={text.report}
        class="raised"
        title={text.reportHint}
        disabled={show.isRecording || !!checker.task.running.value}
        onClick={() => checker.downloadReport(show)}
      />
      <Button label={text.limits} class="raised" onClick={showLimits} />
    </>
  );
}
