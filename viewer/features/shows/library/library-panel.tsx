import type { JSX } from "preact";
import { Allowed, useWhyNot, WhyNot } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import { newestFirst } from "#session/shows/newest-first.ts";
import { showStrings } from "#session/shows/strings.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { GpsLogButton } from "../flight-paths/feature.tsx";
import { ImportButtons } from "../import/feature.tsx";
import { ImportAgain } from "../import/import-again.tsx";
import { JobList } from "../jobs/jobs.tsx";
import { RecordingSource } from "../recording/feature.tsx";
import { ShowCard } from "./show-card.tsx";
import { strings } from "./strings.ts";

export function LibraryPanel(): JSX.Element {
  const { link, playback } = useSession();
  const shows = link.shows.value?.shows.toSorted(newestFirst);
  const loadedId = link.loadedShow.value?.id;
  const text = strings();
  const outage = playback.outage.value ?? (shows ? undefined : "sequencer");
  return (
    <div class="panel-body library">
      <div class="chips">
        <NewShow />
        <Allowed needs="importShow">
          <ImportButtons />
          <GpsLogButton />
        </Allowed>
      </div>
      <WhyNot needs="importShow" />
      {outage && <p class="hint warning">{outage === "offline" ? commonStrings().unknownOffline : text.noSequencer}</p>}
      <JobList />
      <Allowed needs="importShow">
        <ImportAgain />
      </Allowed>
      {shows?.length === 0 && <p class="hint">{text.empty}</p>}
      <ul>
        {shows?.map((show) => (
          <ShowCard key={show.id} show={show} isLoaded={show.id === loadedId} />
        ))}
      </ul>
      <Allowed needs="startRecording">
        <RecordingSource />
      </Allowed>
    </div>
  );
}

function NewShow(): JSX.Element {
  const { link, layout } = useSession();
  const text = strings();
  const create = async (): Promise<void> => {
    const names = new Set(link.shows.peek()?.shows.map(({ name }) => name));
    let number = 1;
    while (names.has(text.newName(number))) number++;
    const tracks = [{ name: text.firstTrack, sections: [] }];
    const { id } = await link.stage.createShow({ name: text.newName(number), tracks });
    await link.stage.loadShow(id);
    layout.enter("design");
    layout.setTimelineOpen(true);
  };
  // It makes a show and then loads it.
  const needs = useWhyNot("createShow") ? "createShow" : "loadShow";
  const confirm = link.isPlaying.value ? showStrings().interrupt : undefined;
  return <CommandButton label={text.newShow} look="raised" needs={needs} confirm={confirm} run={create} />;
}
