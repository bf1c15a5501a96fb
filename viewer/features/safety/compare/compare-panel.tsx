import "./compare.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Allowed } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import { distinctName } from "#session/shows/distinct-name.ts";
import { ShowChoice } from "#session/shows/show-choice.tsx";
import { commonStrings } from "#ui/language/common-strings.ts";
import { Button } from "#ui/widgets/button.tsx";
import { ClockPart } from "./clock-part.tsx";
import { DeviationPart } from "./deviation-part.tsx";
import { RecordingPlan } from "./recording-plan.tsx";
import { strings } from "./strings.ts";

export function ComparePanel(): JSX.Element {
  const session = useSession();
  const { link } = session;
  const planId = session.plan.showId.value;
  const loaded = link.loadedShow.value;
  const text = strings();
  if (!link.connected.value) return <p class="panel-body hint">{commonStrings().unknownOffline}</p>;
  if (loaded && link.transport.value?.mode === "compare") {
    return (
      <div class="panel-body compact compare">
        <div class="inline-form">
          <b class="field" title={text.meaning}>
            {distinctName(link, loaded)}
          </b>
          <CommandButton label={text.end} needs="loadShow" look="raised" run={() => link.stage.loadShow(null)} />
        </div>
        <DeviationPart />
        <Allowed needs="patchTransport">
          <ClockPart />
        </Allowed>
      </div>
    );
  }
  return (
    <div class="panel-body compact compare">
      {planId ? <DeviationPart /> : <Start />}
      {loaded?.kind === "recording" && (
        <Allowed needs="setRecordingPlan">
          <RecordingPlan key={loaded.id} recordingId={loaded.id} />
        </Allowed>
      )}
    </div>
  );
}

function Start(): JSX.Element {
  const { link, layout } = useSession();
  const [chosenId, setChosenId] = useState<string>();
  const shows = link.shows.value?.shows.filter(({ isRecording }) => !isRecording) ?? [];
  const show = shows.find(({ id }) => id === (chosenId ?? link.loadedShow.value?.id)) ?? shows.at(0);
  const text = strings();
  return (
    <>
      {show ? (
        <div class="inline-form">
          <ShowChoice label={text.show} shows={shows} showId={show.id} onChange={setChosenId} />
          <CommandButton
            label={text.start}
            needs="loadShow"
            look="primary"
            confirm={link.isPlaying.value ? text.interrupt : undefined}
            run={() => link.stage.loadShow(show.id, "compare")}
          />
        </div>
      ) : (
        <Button label={text.noShows} class="raised" onClick={() => layout.show("shows")} />
      )}
      <p class="hint">{text.meaning}</p>
    </>
  );
}
