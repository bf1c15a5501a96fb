import "./status.css";
import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Mode } from "#contract/stream/frame.ts";
import { isSimulated } from "#model/shows/simulated.ts";
import { useSession } from "#session/session.ts";
import { formatAge } from "#ui/language/quantities.ts";
import { bannerFor, forKiosk } from "./banner.ts";
import { ReviewBanner } from "./review-status.tsx";
import { strings } from "./strings.ts";

/** On a kiosk it is there only if the picture could be taken for what it is not. */
export function ModeBanner({ isKiosk = false }: { isKiosk?: boolean }): JSX.Element | null {
  const session = useSession();
  const { link } = session;
  const labels = useRef<Mode[]>([]);
  const banner = useComputed(() => {
    const feeds = link.sampleFrame()?.feeds ?? [];
    const whole = bannerFor({
      feeds,
      nowMs: link.stage.now(),
      connected: link.connected.value,
      syncing: link.syncing.value,
      playsSimulated: link.transport.value?.mode === "drive" && isSimulated(link.loadedShow.value ?? { notes: [] }),
    });
    if (!isKiosk) return whole;
    const reduced = forKiosk(whole, feeds, labels.current);
    labels.current = reduced.fresh;
    return reduced;
  });
  // Computed at every tick, but rendered only when the result changes.
  void useComputed(() => JSON.stringify(banner.value)).value;
  const flight = session.review.flight.value;
  if (flight) return <ReviewBanner flight={flight} />;
  const { fresh, state, ageMs } = banner.peek();
  if (isKiosk && !state && fresh.length === 0) return null;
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
      {!isKiosk && session.picture.areGhostsDrawn.value && (
        <span data-state="plan" title={text.planHint}>
          {text.plan}
        </span>
      )}
    </div>
  );
}
