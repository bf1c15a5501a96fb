import "./status.css";
import type { JSX } from "preact";
import { formatAge } from "../language/quantities.ts";
import { useStation } from "../station.ts";
import { bannerFor } from "./banner.ts";
import { strings } from "./strings.ts";

export function ModeBanner(): JSX.Element {
  const { link } = useStation();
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
    </div>
  );
}
