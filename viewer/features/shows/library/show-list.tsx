import type { JSX } from "preact";
import { WhyNot } from "#session/controls/allowed.tsx";
import { useSession } from "#session/session.ts";
import { newestFirst } from "#session/shows/newest-first.ts";
import { panelListing } from "#session/shows/reveal-show.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { OtherJobs } from "../jobs/job-progress.tsx";
import { ShowCard } from "./show-card.tsx";
import { strings } from "./strings.ts";

/** The cards of one panel's shows, after whatever there is to say about them all. */
export function ShowList({ panel }: { panel: "shows" | "recordings" }): JSX.Element {
  const { link, playback } = useSession();
  const shows = link.shows.value?.shows.filter((show) => panelListing(show) === panel).sort(newestFirst);
  const loadedId = link.loadedShow.value?.id;
  const text = strings();
  const outage = playback.outage.value ?? (shows ? undefined : "sequencer");
  return (
    <>
      <WhyNot needs="importShow" />
      {outage && <p class="hint warning">{outage === "offline" ? commonStrings().unknownOffline : text.noSequencer}</p>}
      <OtherJobs />
      {shows?.length === 0 ? (
        <p class="hint">{text.empty[panel]}</p>
      ) : (
        <ul>
          {shows?.map((show) => (
            <ShowCard key={show.id} show={show} isLoaded={show.id === loadedId} />
          ))}
        </ul>
      )}
    </>
  );
}
