import "./status.css";
import type { JSX } from "preact";
import { planOf } from "../compare/plan.ts";
import { formatAge } from "../language/quantities.ts";
import { useStation } from "../station.ts";
import { bannerFor } from "./banner.ts";
import { strings } from "./strings.ts";

export function ModeBanner(): JSX.Element {
  const station = useStation();
  const { link } = station;
  const { fresh, state, ageMs } = bannerFor({
    feeds: link.sampleFrame()?.feeds ?? [],
    nowMs: link.stage.now(),
    connected: link.connected.value,
    syncing: link.syncing.value,
  });
  const text = strings();
  return (
    // Not atomic, and the age is not live, or a screen reader would recite it four times a second.
    <div class="mode-banner" role="status" aria-atomic="false">
      {fresh.length > 0 && <span data-state="fresh">{fresh.map((mode) => text.modes[mode]).join(" + ")}</span>}
      {state && (
        <span data-state={state}>
          {text.states[state]} {ageMs !== undefined && <time aria-live="off">{formatAge(ageMs)}</time>}
        </span>
      )}
      {planOf(station).isDrawn.value && (
        <span data-state="plan" title={text.planHint}>
          {text.plan}
        </span>
      )}
    </div>
  );
}
