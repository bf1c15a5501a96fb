// All of staging that the page's first load may import: enough to know when to fetch the rest.
import { computed, type ReadonlySignal } from "@preact/signals";
import type { ShowSummary } from "#client/index.ts";
import { perSession } from "../session.ts";

/** The show that the picture is of: the loaded one, the one that a recording flew, or else the demo. */
export const stagedShowOf = perSession(
  ({ link, review }): ReadonlySignal<ShowSummary | "demo" | undefined> =>
    computed(() => {
      const flight = review.flight.value;
      const loaded = link.loadedShow.value;
      if (!flight && !loaded) return link.sampleFrame()?.feeds.some(({ mode }) => mode === "demo") ? "demo" : undefined;
      const flownId = flight ? flight.about.value?.plan?.showId : link.transport.value?.planShowId;
      return link.shows.value?.shows.find(({ id }) => id === flownId) ?? (flight ? undefined : loaded);
    }),
);
