import { newestFirst } from "./newest-first.ts";
import "./library.css";
import type { JSX } from "preact";
import { ImportAgain } from "../import/import-again.tsx";
import { ImportButtons } from "../import/import-buttons.tsx";
import { Allowed, useWhyNot, WhyNot } from "../people/allowed.tsx";
import { RecordingSource } from "../recording/feature.tsx";
import { TrackButton } from "../routes/track-button.tsx";
import { CommandButton } from "../shell/command.tsx";
import type { Feature } from "../shell/feature.ts";
import { strings as shellStrings } from "../shell/strings.ts";
import { useStation } from "../station.ts";
import { LongWork } from "./long-work.tsx";
import { LIBRARY } from "./place.ts";
import { ShowCard } from "./show-card.tsx";
import { strings } from "./strings.ts";

export const library: Feature = {
  panels: [
    {
      ...LIBRARY,
      key: "b",
      icon: "M3 6.5h14v10H3zM5 3.5h10M8.5 9.2l3.8 2.3-3.8 2.3z",
      title: () => strings().shows,
      Body: LibraryPanel,
    },
  ],
};

function LibraryPanel(): JSX.Element {
  const { link, playback } = useStation();
  const shows = link.shows.value?.shows.toSorted(newestFirst);
  const loadedId = link.loadedShow.value?.id;
  const text = strings();
  const outage = playback.outage.value ?? (shows ? undefined : "sequencer");
  return (
    <div class="panel-body library">
      <div class="chips">
        <NewShow />
        <Allowed needs="edit">
          <ImportButtons />
          <TrackButton />
        </Allowed>
      </div>
      <WhyNot needs="edit" />
      {outage && <p class="hint warning">{outage === "offline" ? shellStrings().unknownOffline : text.noSequencer}</p>}
      <LongWork />
      <Allowed needs="edit">
        <ImportAgain />
      </Allowed>
      {shows?.length === 0 && <p class="hint">{text.empty}</p>}
      <ul>
        {shows?.map((show) => (
          <ShowCard key={show.id} show={show} isLoaded={show.id === loadedId} />
        ))}
      </ul>
      <Allowed needs="operator">
        <RecordingSource />
      </Allowed>
    </div>
  );
}

function NewShow(): JSX.Element {
  const { link, layout } = useStation();
  const text = strings();
  const create = async (): Promise<void> => {
    const names = new Set(link.shows.peek()?.shows.map(({ name }) => name));
    let number = 1;
    while (names.has(text.newName(number))) number++;
    const tracks = [{ name: text.firstTrack, sections: [] }];
    const { id } = await link.stage.createShow({ name: text.newName(number), tracks });
    await link.stage.loadShow(id);
    layout.isBottomOpen.value = true;
  };
  // It makes a show and then loads it.
  const needs = useWhyNot("edit") ? "edit" : "transport";
  const confirm = link.isPlaying.value ? text.interrupt : undefined;
  return <CommandButton label={text.newShow} look="raised" needs={needs} confirm={confirm} run={create} />;
}
