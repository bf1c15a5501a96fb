import type { JSX } from "preact";
import { isStale } from "#contract/stream/frame.ts";
import { isSimulated } from "#model/shows/simulated.ts";
import type { ReviewedFlight } from "#session/review/reviewed-flight.ts";
import { useSession } from "#session/session.ts";
import { formatUtc } from "#ui/language/date-time.ts";
import { messageText } from "#ui/language/messages.ts";
import { formatAge } from "#ui/language/quantities.ts";
import { Alert } from "#ui/widgets/alert.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { strings } from "./strings.ts";

/** In the mode banner's place. STALE goes by the age that the data had then, so a gap never passes for a hover. */
export function ReviewBanner({ flight }: { flight: ReviewedFlight }): JSX.Element {
  const { picture } = useSession();
  const [frame, summary] = [picture.sampleFrame(), flight.summary.value];
  const old = frame?.feeds.filter((feed) => isStale(feed, frame.timeMs)) ?? [];
  const text = strings();
  return (
    <div class="mode-banner" role="status" aria-atomic="false">
      <span data-state="review">{text.review.label}</span>
      {summary && isSimulated(summary) && <span data-state="fresh">{text.modes.simulated}</span>}
      {frame && old.length > 0 && (
        <span data-state="stale">
          {text.states.stale}{" "}
          <time aria-live="off">{formatAge(frame.timeMs - Math.min(...old.map((feed) => feed.sampledAtMs)))}</time>
        </span>
      )}
      {picture.areGhostsDrawn.value && (
        <span data-state="plan" title={text.planHint}>
          {text.plan}
        </span>
      )}
    </div>
  );
}

/** Over the stage, also while the panels are hidden: which recording, when, and the way back. */
export function ReviewNote({ flight }: { flight: ReviewedFlight }): JSX.Element {
  const { review } = useSession();
  const [timeS, trouble] = [flight.source.shownS.value, flight.trouble.value];
  const utcMs = timeS === undefined ? undefined : flight.utcMsAt(timeS);
  const text = strings().review;
  return (
    <section class="strip surface review-note" aria-label={text.label}>
      <b>{text.label}</b>
      {flight.summary.value && <bdi>“{flight.summary.value.name}”</bdi>}
      {utcMs !== undefined && <time>{text.at(formatUtc(utcMs))}</time>}
      {timeS === undefined && !trouble && <span>{text.opening}</span>}
      <Button label={text.back} title={`${text.back} (Backspace)`} class="raised" onClick={() => review.close()} />
      <Alert look="warning" text={trouble && (typeof trouble === "string" ? text[trouble] : messageText(trouble))} />
    </section>
  );
}
