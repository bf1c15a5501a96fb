import type { Action } from "#session/layout/action.ts";
import type { Session } from "#session/session.ts";
import { checkerOf } from "./checker.ts";
import { strings } from "./strings.ts";

/** For the show that the Check panel is on. The panel shows the progress and any refusal. */
export function checkActions(session: Session): Action[] {
  const checker = checkerOf(session);
  const show = checker.show();
  if (!show || show.isRecording) return [];
  const start = (work: "check" | "downloadReport") => (): void => {
    checker.open(show);
    void checker[work](show);
  };
  return [
    { label: strings().checkAction, detail: show.name, needs: "checkShow", run: start("check") },
    { label: strings().reportAction, detail: show.name, run: start("downloadReport") },
  ];
}
