import { effect, untracked } from "@preact/signals";
import type { JSX } from "preact";
import type { Feature } from "#scene/feature.ts";
import { PANEL_IDS } from "#session/layout/panels.ts";
import type { Shortcut } from "#session/layout/shortcut.ts";
import type { ReviewedFlight } from "#session/review/reviewed-flight.ts";
import { type Session, useSession } from "#session/session.ts";
import { distinctName } from "#session/shows/distinct-name.ts";
import { newestFirst } from "#session/shows/newest-first.ts";
import { lazy } from "#ui/widgets/lazy.tsx";
import { keepReviewInLink } from "./review-link.ts";
import { strings } from "./strings.ts";

const ReviewTimeline = lazy(async () => (await import("../timeline/review-timeline.tsx")).ReviewTimeline);

const panels = {
  dronePage: lazy(async () => (await import("../drone-page/drone-page.tsx")).DronePage),
  incident: lazy(async () => (await import("../incident/incident-panel.tsx")).IncidentPanel),
  unusual: lazy(async () => (await import("../unusual/unusual-panel.tsx")).UnusualPanel),
};

/** The keys, the link, the timeline and the panels of a private review. */
export const reviewPlayer: Feature = ({ session, scene }) => ({
  panels,
  slots: { page: [Dock] },
  shortcuts: shortcutsOf(session),
  actions() {
    const recordings = session.link.shows.value?.shows.filter(({ kind }) => kind === "recording") ?? [];
    return recordings.sort(newestFirst).map((show) => ({
      label: strings().review(distinctName(session.link, show)),
      detail: strings().onThisStation,
      run: () => session.review.open(show.id),
    }));
  },
  start() {
    // Another flight, or the present, may be anywhere.
    let shown = session.review.flight.peek();
    session.review.flight.subscribe((flight) => {
      if (flight === shown) return;
      scene.rig.returnToSwarm();
      shown = flight;
      if (flight) session.layout.show("unusual");
    });
    // Without a flight they are empty, and would keep Recordings out of a short dock.
    effect(() => {
      const isIdle = !session.review.isOpen.value && session.layout.workspace.value === "review";
      if (isIdle)
        untracked(() => PANEL_IDS.filter((id) => id in panels).forEach((id) => void session.layout.close(id)));
    });
    keepReviewInLink(session);
  },
});

function Dock(): JSX.Element | null {
  const { review, layout } = useSession();
  const flight = review.flight.value;
  return flight && !layout.panelsHidden.value ? <ReviewTimeline key={flight.id} flight={flight} /> : null;
}

/** They take the place of the transport's keys while a review is open. */
function shortcutsOf({ review }: Session): Shortcut[] {
  const of = (keys: string[], label: () => string, run: (flight: ReviewedFlight, key: number) => void): Shortcut => ({
    ...{ keys, label, when: () => review.isOpen.value },
    run: (key) => review.flight.value && run(review.flight.value, key),
  });
  const step = (flight: ReviewedFlight, key: number): void => void flight.step(key === 0 ? -1 : 1);
  return [
    of(
      ["Backspace"],
      () => strings().backKey,
      () => review.close(),
    ),
    of(
      [" "],
      () => strings().playOrPause,
      ({ clock }) => clock.toggle(),
    ),
    of(
      ["k"],
      () => strings().pause,
      ({ clock }) => clock.pause(),
    ),
    { ...of(["[", "]"], () => strings().step, step), repeats: true },
    of(["<", ">"], () => strings().eventBeside, goToEventBeside),
  ];
}

function goToEventBeside({ clock, events }: ReviewedFlight, key: number): void {
  const [all, nowS] = [events.list.value?.events ?? [], clock.timeS()];
  const event = key === 0 ? all.findLast(({ timeS }) => timeS < nowS) : all.find(({ timeS }) => timeS > nowS);
  if (!event) return;
  clock.pause();
  clock.seek(event.timeS);
}
