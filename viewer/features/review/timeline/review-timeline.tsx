import "./review-timeline.css";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { IconButton } from "#session/controls/icon-button.tsx";
import { TimeAxis } from "#session/playback/time-axis.ts";
import type { ReviewedFlight } from "#session/review/reviewed-flight.ts";
import { useSession } from "#session/session.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { NO_VALUE } from "#ui/language/quantities.ts";
import { formatShowTime } from "#ui/language/show-time.ts";
import { ICONS } from "#ui/widgets/transport-icons.ts";
import { ReviewLanes } from "./review-lanes.tsx";
import { strings } from "./strings.ts";

const RATES = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];
const ZOOM_STEP = 1.6;

/** It takes the place of the venue's timeline. Nothing in it sends a command. */
export function ReviewTimeline({ flight }: { flight: ReviewedFlight }): JSX.Element {
  const { layout } = useSession();
  const { clock } = flight;
  const axis = useAxis(clock.durationS.value ?? 0);
  const [isPlaying, isOpen] = [clock.isPlaying.value, layout.isTimelineOpen.value];
  const text = strings();
  return (
    <section class="timeline review-timeline" aria-label={text.timeline}>
      <header class="transport-bar">
        <IconButton icon={ICONS.back} label={text.frameBack} keyCap="[" onClick={() => flight.step(-1)} />
        <IconButton
          icon={isPlaying ? ICONS.pause : ICONS.play}
          label={isPlaying ? text.pause : text.play}
          keyCap={commonStrings().space}
          look="primary"
          onClick={() => clock.toggle()}
        />
        <IconButton icon={ICONS.forward} label={text.frameForward} keyCap="]" onClick={() => flight.step(1)} />
        <select
          aria-label={text.rate}
          title={text.rate}
          value={clock.rate.value}
          onChange={({ currentTarget }) => clock.setRate(Number(currentTarget.value))}
        >
          {RATES.map((rate) => (
            <option key={rate} value={rate}>
              {rate}×
            </option>
          ))}
        </select>
        <Readout flight={flight} />
        <IconButton icon={ICONS.zoomOut} label={text.zoomOut} onClick={() => axis.zoom(1 / ZOOM_STEP, clock.timeS())} />
        <IconButton icon={ICONS.zoomIn} label={text.zoomIn} onClick={() => axis.zoom(ZOOM_STEP, clock.timeS())} />
        <IconButton icon={ICONS.fit} label={text.fit} onClick={() => axis.fit()} />
        <IconButton
          icon={isOpen ? ICONS.fold : ICONS.unfold}
          label={isOpen ? text.fold : text.unfold}
          keyCap="T"
          onClick={() => layout.setTimelineOpen(!isOpen)}
        />
      </header>
      {isOpen && <ReviewLanes flight={flight} axis={axis} />}
    </section>
  );
}

/** A view of the whole recording stays one as that grows. */
function useAxis(durationS: number): TimeAxis {
  const axis = useMemo(() => new TimeAxis(), []);
  const before = useRef(0);
  useLayoutEffect(() => {
    const wasWhole = axis.startS.peek() === 0 && axis.endS.peek() >= before.current;
    axis.setDuration(durationS);
    if (wasWhole && (before.current === 0 || axis.endS.peek() < durationS)) axis.fit();
    before.current = durationS;
  }, [axis, durationS]);
  return axis;
}

/** Of the picture, which may be a little behind the playhead. */
function Readout({ flight }: { flight: ReviewedFlight }): JSX.Element {
  const { clock, source, about } = flight;
  const timeS = source.shownS.value;
  const format = (atS = -1): string => (atS < 0 ? NO_VALUE : formatShowTime(atS, 2));
  const text = strings();
  return (
    <p class="readout">
      <b>{format(timeS)}</b> / {format(clock.durationS.value)}
      {clock.isGrowing.value && ` · ${text.growing}`}
      {about.value?.plan && ` · ${text.showTime} ${format(timeS === undefined ? timeS : flight.showSAt(timeS))}`}
    </p>
  );
}
