import type { Action } from "#session/layout/action.ts";
import type { Session } from "#session/session.ts";
import { formatShowTime } from "#ui/language/show-time.ts";
import { goTo, goToCueBeside } from "./cues.ts";
import { strings } from "./strings.ts";
import { RATES, setLoopEnd } from "./transport-bar.tsx";

/** The loaded show's cues and rates, and each half of the shortcuts that have two keys. */
export function timelineActions(session: Session): Action[] {
  const { link, playback } = session;
  const show = link.loadedShow.value;
  if (!show) return [];
  const text = strings();
  const unload = (): Promise<unknown> => link.stage.loadShow(null);
  const cues = show.cues.map(({ name, timeS }) => ({
    label: name,
    detail: `${text.goToCue} · ${formatShowTime(timeS, 2)}`,
    run: () => goTo(session, timeS),
  }));
  const actions = [
    { label: text.frameBack, run: () => playback.step(-1) },
    { label: text.frameForward, run: () => playback.step(1) },
    { label: text.previousCue, run: () => goToCueBeside(session, "previous") },
    { label: text.nextCue, run: () => goToCueBeside(session, "next") },
    { label: text.loopFromHere, run: () => setLoopEnd(session, "start") },
    { label: text.loopToHere, run: () => setLoopEnd(session, "end") },
    { label: text.unload, run: unload },
    ...RATES.map((rate) => ({ label: `${text.rate} ${rate}×`, run: () => playback.change({ rate }) })),
    ...cues,
  ];
  return actions.map((action) => ({ ...action, needs: "patchTransport" }));
}
