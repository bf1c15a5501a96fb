import type { Action } from "#session/layout/action.ts";
import type { Session } from "#session/session.ts";
import { distinctName } from "#session/shows/distinct-name.ts";
import { checkerOf } from "./checker.ts";
import { strings } from "./strings.ts";

/** For the show that the Check panel is on. The panel shows the progress and any refusal. */
export function checkActions(session: Session): Action[] {
  const checker = checkerOf(session);
  const show = checker.show();
  if (!show || show.isRecording) return [];
  const detail = distinctName(session.link, show);
  const start = (work: "check" | "downloadReport") => (): void => {
    checker.open(show);
    void checker[work](show);
  };
  return [
    { label: strings().checkAction, detail, needs: "checkShow", run: start("check") },
    { label: strings().reportAction, detail, run: start("downloadReport") },
  ];
}
