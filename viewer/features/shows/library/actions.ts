import type { ShowSummary } from "#client/index.ts";
import { isSimulated } from "#model/shows/simulated.ts";
import type { Action } from "#session/layout/action.ts";
import type { Session } from "#session/session.ts";
import { distinctName } from "#session/shows/distinct-name.ts";
import { loadOrAsk } from "#session/shows/interruption.tsx";
import { newestFirst } from "#session/shows/newest-first.ts";
import { revealShow } from "#session/shows/reveal-show.ts";
import { factsOf, loadLabelOf } from "./describe-show.ts";
import { loadShow } from "./load-show.ts";
import { needOfNewShow, newShow } from "./new-show.ts";
import { exportsOf } from "./show-exports.ts";
import { strings } from "./strings.ts";

export function libraryActions(session: Session): Action[] {
  const { link } = session;
  const text = strings();
  const shows = link.shows.value?.shows.toSorted(newestFirst) ?? [];
  const loaded = link.loadedShow.value;
  return [
    {
      label: text.newShow,
      needs: needOfNewShow(session),
      run: () => loadOrAsk(session, { action: text.newShow, run: () => newShow(session) }),
    },
    ...(loaded ? exportActions(session, loaded) : []),
    ...shows.filter(({ isRecording }) => !isRecording).map((show) => loadAction(session, show)),
    ...shows.map((show) => ({
      label: text.moreFor(distinctName(link, show)),
      detail: show.kind === "recording" ? text.recordingMenu : text.showMenu,
      run: () => revealShow(session, show, { opensMenu: true }),
    })),
  ];
}

function exportActions(session: Session, show: ShowSummary): Action[] {
  const name = distinctName(session.link, show);
  return exportsOf(session, show).map(({ label, leftOut, run }) => ({
    label,
    detail: leftOut ? `${name} · ${leftOut}` : name,
    run,
  }));
}

function loadAction(session: Session, show: ShowSummary): Action {
  const action = loadLabelOf(show);
  return {
    // A recording's name alone must not take the venue's stage.
    label: `${show.kind === "recording" ? `${action} · ` : ""}${distinctName(session.link, show)}`,
    detail: [action, ...(isSimulated(show) ? [strings().simulated] : []), ...factsOf(show)].join(" · "),
    needs: "loadShow",
    run: () => loadOrAsk(session, { action, run: () => loadShow(session, show) }),
  };
}
