import "./status.css";
import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { isSimulated } from "#model/shows/simulated.ts";
import { useSession } from "#session/session.ts";
import { formatAge } from "#ui/language/quantities.ts";
import { bannerFor } from "./banner.ts";
import { strings } from "./strings.ts";

/** With `onlyTrouble`, it renders only while the data is stale or there is no connection. */
export function ModeBanner({ onlyTrouble = false }: { onlyTrouble?: boolean }): JSX.Element | null {
  const session = useSession();
  const { link } = session;
  const banner = useComputed(() =>
    bannerFor({
      feeds: link.sampleFrame()?.feeds ?? [],
      nowMs: link.stage.now(),
      connected: link.connected.value,
      syncing: link.syncing.value,
      playsSimulated: link.transport.value?.mode === "drive" && isSimulated(link.loadedShow.value ?? { notes: [] }),
    }),
  );
  // Computed at every tick, but rendered only when the result changes.
  void useComputed(() => JSON.stringify(banner.value)).value;
  const { fresh, state, ageMs } = banner.peek();
  if (onlyTrouble && (!state || state === "waiting")) return null;
  const text = strings();
  return (
    // Neither aria-atomic nor a live age, or a screen reader would recite it four times a second.
    <div class="mode-banner" role="status" aria-atomic="false">
      {fresh.length > 0 && (
        <span data-state={fresh.includes("unknown") ? "unknown" : "fresh"}>
          {fresh.map((mode) => text.modes[mode]).join(" + ")}
        </span>
      )}
      {state && (
        <span data-state={state}>
          {text.states[state]} {ageMs !== undefined && <time aria-live="off">{formatAge(ageMs)}</time>}
        </span>
      )}
      {!onlyTrouble && session.plan.isDrawn.value && (
        <span data-state="plan" title={text.planHint}>
          {text.plan}
        </span>
      )}
    </div>
  );
}
