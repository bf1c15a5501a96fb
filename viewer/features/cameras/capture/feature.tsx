import "./capture.css";
import type { JSX } from "preact";
import type { Feature } from "#scene/feature.ts";
import { useSession } from "#session/session.ts";
import { formatPercent } from "#ui/language/quantities.ts";
import { lazy } from "#ui/widgets/lazy.tsx";
import { captureStateOf } from "./capture-state.ts";

export const capture: Feature = () => ({
  panels: { capture: lazy(async () => (await import("./capture-panel.tsx")).CapturePanel) },
  badges: { capture: Badge },
});

function Badge(): JSX.Element | null {
  const { videoProgress, outcome } = captureStateOf(useSession());
  const work = videoProgress.value;
  if (work) return <span aria-hidden="true">{formatPercent((work.doneCount / work.frameCount) * 100)}</span>;
  return outcome.value && "error" in outcome.value ? <b class="error">!</b> : null;
}
