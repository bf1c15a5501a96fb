import { effect } from "@preact/signals";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { changeFragment, readFragment } from "#session/link/fragment.ts";
import type { Session } from "#session/session.ts";
import { showTimeFromText } from "#ui/language/show-time.ts";

/** Browsers limit how often a page may change its address. */
const WRITE_AFTER_MS = 400;

/** Opens a link like `#recording=ID&t=75.5&drone=317`, and keeps the page's own address such a link. */
export function keepReviewInLink({ review, selection }: Session): void {
  const openLink = (): void => {
    const fragment = readFragment();
    const [id, time, drone] = ["recording", "t", "drone"].map((field) => fragment.get(field));
    if (!id) return;
    const timeS = time ? showTimeFromText(time) : Number.NaN;
    review.open(id, Number.isFinite(timeS) ? timeS : undefined);
    if (drone && /^\d+$/.test(drone) && Number(drone) < MAX_DRONES) selection.inspect(Number(drone));
  };
  openLink();
  addEventListener("hashchange", openLink);
  effect(() => {
    const flight = review.flight.value;
    if (!flight) return changeFragment({ recording: undefined, t: undefined, drone: undefined });
    const { clock } = flight;
    void [clock.isPlaying.value, clock.seeks.value];
    const drone = selection.id.value?.toString();
    const timer = setTimeout(() => {
      // Rounded up, or the link would name the frame before.
      const t = `${Math.ceil(clock.timeS() * 1000 - 1e-6) / 1000}`;
      changeFragment({ recording: flight.id, t, drone });
    }, WRITE_AFTER_MS);
    return () => clearTimeout(timer);
  });
}
