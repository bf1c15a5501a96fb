import type { JSX } from "preact";
import type { Feature } from "#scene/feature.ts";
import { useSession } from "#session/session.ts";
import { formatPercent } from "#ui/language/quantities.ts";
import { lazy } from "#ui/widgets/lazy.tsx";
import { captureStateOf, type Outcome, savePicture } from "./capture-state.ts";
import { strings } from "./strings.ts";

export const capture: Feature = ({ session, scene }) => ({
  panels: { capture: lazy(async () => (await import("./capture-panel.tsx")).CapturePanel) },
  badges: { capture: Badge },
  actions() {
    const { outcome, videoProgress, hasMarks } = captureStateOf(session);
    const work = videoProgress.value;
    const text = strings();
    const openPanel = (): void => session.layout.show("capture");
    const save = async (): Promise<void> => {
      await savePicture(scene);
      if (isTrouble(outcome.value)) openPanel();
    };
    return [
      { label: text.savePicture, run: save },
      work ? { label: text.cancelVideo, run: () => work.cancel.abort() } : { label: text.saveVideo, run: openPanel },
      { label: hasMarks.value ? text.leaveMarksOut : text.putMarksIn, run: () => (hasMarks.value = !hasMarks.value) },
    ];
  },
});

function Badge(): JSX.Element | null {
  const { videoProgress, outcome } = captureStateOf(useSession());
  const work = videoProgress.value;
  if (work) return <span aria-hidden="true">{formatPercent((work.doneCount / work.frameCount) * 100)}</span>;
  return isTrouble(outcome.value) ? <b class="error">!</b> : null;
}

function isTrouble(outcome: Outcome | undefined): boolean {
  return !!outcome && ("error" in outcome || outcome.missing.length > 0);
}
