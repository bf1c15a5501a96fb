// All of staging that the page's first load may import: enough to know when to fetch the rest.
import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { ShowSummary } from "#client/index.ts";
import type { StagingPart } from "#contract/api/staging-schemas.ts";
import { perSession, type Session } from "../session.ts";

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

/** What `load` gives, once a show that has this part has been staged. It keeps the part's code out of the first load. */
export function onceStaged<Loaded>(
  session: Session,
  part: StagingPart,
  load: () => Promise<Loaded>,
): ReadonlySignal<Loaded | undefined> {
  const loaded = signal<Loaded | undefined>();
  // A browser remembers an import that failed, so none is tried while the gateway is away.
  const isWanted = computed(() => {
    const show = stagedShowOf(session).value;
    return session.link.connected.value && typeof show === "object" && show.staging[part] !== undefined;
  });
  effect(() => {
    if (isWanted.value && !loaded.peek()) void load().then((value) => (loaded.value ??= value));
  });
  return loaded;
}
