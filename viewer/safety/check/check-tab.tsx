import type { JSX } from "preact";
import type { ShowSummary } from "#client/index.ts";
import { Progress } from "../../library/long-work.tsx";
import { Allowed, WhyNot } from "../../people/allowed.tsx";
import { Refusal } from "../../shell/command.tsx";
import { strings as shellStrings } from "../../shell/strings.ts";
import { useStation } from "../../station.ts";
import { chosenOwnerOf } from "../limits/owner.ts";
import { openSafety } from "../place.ts";
import { ShowChoice } from "../show-choice.tsx";
import { checkerOf } from "./checker.ts";
import { Result } from "./result.tsx";
import { strings } from "./strings.ts";

export function CheckTab(): JSX.Element {
  const station = useStation();
  const checker = checkerOf(station);
  const show = checker.show();
  const text = strings();
  if (!show) return <p class="hint">{station.link.shows.value ? text.noShows : shellStrings().unknownOffline}</p>;
  const result = checker.resultOf(show.id);
  const failure = checker.failure.value;
  return (
    <>
      <div class="field check-start">
        <ShowChoice
          label={text.show}
          showId={show.id}
          disabled={!!checker.work.value}
          onChange={(id) => (checker.chosenId.value = id)}
        />
        <Actions show={show} hasResult={!!result} />
        <WhyNot needs="operator" />
        {failure?.showId === show.id && <Refusal error={failure.error} />}
      </div>
      {result ? (
        <Result key={show.id} show={show} result={result} />
      ) : (
        <p class="hint">{show.isRecording ? text.stillRecording : text.intro}</p>
      )}
    </>
  );
}

function Actions({ show, hasResult }: { show: ShowSummary; hasResult: boolean }): JSX.Element {
  const station = useStation();
  const checker = checkerOf(station);
  const work = checker.work.value;
  const text = strings();
  if (work) {
    const job = station.link.shows.value?.jobs.findLast(({ kind, name }) => kind === "check" && name === show.name);
    const label = (): string => text.working[work.kind];
    return (
      <Progress kind="check" name={show.name} progress={job?.progress ?? null} cancel={work.cancel} label={label} />
    );
  }
  const showLimits = (): void => {
    chosenOwnerOf(station).value = show.id;
    openSafety(station, "limits");
  };
  return (
    <div class="chips">
      <Allowed needs="operator">
        <button type="button" class="primary" disabled={show.isRecording} onClick={() => checker.check(show)}>
          {hasResult ? text.checkAgain : text.check}
        </button>
      </Allowed>
      <button type="button" class="raised" onClick={showLimits}>
        {text.limits}
      </button>
      {hasResult && (
        <button type="button" class="raised" title={text.reportHint} onClick={() => checker.downloadReport(show)}>
          {text.report}
        </button>
      )}
    </div>
  );
}
