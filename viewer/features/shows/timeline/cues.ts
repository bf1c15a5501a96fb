import type { Cue, ShowSummary } from "#client/index.ts";
import { Mutex } from "#core/time/mutex.ts";
import { perSession, type Session } from "#session/session.ts";
import { unusedName } from "#ui/language/unused-name.ts";
import { strings } from "./strings.ts";

/** Going back within this long of a cue goes to the one before, or a playing show could never get past it. */
const JUST_PASSED_S = 0.5;
const SAME_TIME_S = 0.001;

const additionsOf = perSession(() => new Mutex());

/** Refused with 412 if the show is no longer as given. */
export function saveCues({ link }: Session, show: ShowSummary, cues: Cue[]): Promise<ShowSummary> {
  const inOrder = cues.toSorted((a, b) => a.timeS - b.timeS);
  return link.stage.patchShow(show.id, { cues: inOrder }, { revision: show.revision });
}

export function addCue(session: Session): void {
  const { link, playback } = session;
  const timeS = Number(playback.timeS().toFixed(3));
  const add = async (): Promise<void> => {
    const heard = link.loadedShow.peek();
    if (!heard) return;
    // The stream may not have brought this station's own last change yet.
    const show = await link.stage.getShow(heard.id);
    const name = unusedName(show.cues, strings().newCue);
    await saveCues(session, show, [...show.cues, { timeS, name }]);
  };
  void playback.run(() => additionsOf(session).run(add), "patchShow");
}

export function goTo({ playback, timeAxis }: Session, timeS: number): void {
  playback.seek(timeS);
  timeAxis.reveal(playback.wantedS.peek() ?? timeS);
}

/** Going back from the first cue goes to the show's start. */
export function goToCueBeside(session: Session, direction: "previous" | "next"): void {
  const { link, playback } = session;
  const timesS = (link.loadedShow.peek()?.cues ?? []).map(({ timeS }) => timeS).sort((a, b) => a - b);
  const nowS = playback.timeS();
  const slackS = link.transport.peek()?.state === "playing" ? JUST_PASSED_S : SAME_TIME_S;
  const targetS =
    direction === "next"
      ? timesS.find((timeS) => timeS > nowS + SAME_TIME_S)
      : (timesS.findLast((timeS) => timeS < nowS - slackS) ?? 0);
  if (targetS !== undefined) goTo(session, targetS);
}
