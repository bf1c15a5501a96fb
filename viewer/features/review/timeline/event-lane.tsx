import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { TimeAxis } from "#session/playback/time-axis.ts";
import type { ReviewedFlight } from "#session/review/reviewed-flight.ts";
import { useSession } from "#session/session.ts";
import { formatCount, NO_VALUE } from "#ui/language/quantities.ts";
import { describeMark } from "./describe-mark.ts";
import { type LaneName, type Mark, markNear, pathsOf, TONES } from "./lanes.ts";
import { strings } from "./strings.ts";

const REACH_PX = { mouse: 6, touch: 16 };

export type Pointed = ReturnType<typeof markNear>;

interface Props {
  flight: ReviewedFlight;
  axis: TimeAxis;
  name: LaneName;
  marks: Mark[];
  /** Whether a lane without marks means that nothing happened. Undefined until the events have come. */
  isRecorded: boolean | undefined;
  widthPx: number;
  pointed: Signal<Pointed>;
  timeAt(event: MouseEvent): number;
}

/** One kind of event. To the keyboard it is a slider whose values are its events. */
export function EventLane({ flight, axis, name, marks, isRecorded, widthPx, pointed, timeAt }: Props): JSX.Element {
  const { selection } = useSession();
  const { clock } = flight;
  const [place, setPlace] = useState(0);
  const paths = useMemo(
    () => pathsOf(marks, (timeS) => axis.xOf(timeS, widthPx), widthPx),
    [marks, axis.startS.value, axis.endS.value, widthPx],
  );
  const under = (event: MouseEvent): Pointed => {
    const reachPx = event instanceof PointerEvent && event.pointerType === "touch" ? REACH_PX.touch : REACH_PX.mouse;
    return markNear(marks, timeAt(event), (reachPx / widthPx) * axis.spanS);
  };
  const goTo = (mark: Mark, others = 0): void => {
    clock.pause();
    clock.seek(mark.timeS);
    pointed.value = { mark, others };
    setPlace(marks.indexOf(mark));
    if ("event" in mark && mark.event.droneCount === 1) selection.id.value = mark.event.droneIds[0];
  };
  const onClick = (event: MouseEvent): void => {
    const near = under(event);
    if (near) goTo(near.mark, near.others);
    else clock.seek(timeAt(event));
  };
  /** The place of the mark at the playhead, or half-way between those on either side of it. */
  const playheadPlace = (): number => {
    const nowS = clock.timeS();
    return marks[place]?.timeS === nowS ? place : marks.findLastIndex(({ timeS }) => timeS < nowS) + 0.5;
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const page = Math.ceil(marks.length / 20);
    const steps = { ArrowLeft: -1, ArrowRight: 1, PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity };
    const step = new Map(Object.entries(steps)).get(event.key);
    if (!step || marks.length === 0) return;
    event.preventDefault();
    const wanted = (step > 0 ? Math.floor : Math.ceil)(playheadPlace()) + step;
    goTo(marks[Math.min(Math.max(wanted, 0), marks.length - 1)]);
  };
  const onFocus = ({ currentTarget }: FocusEvent): void => {
    const at = Math.min(Math.ceil(playheadPlace()), marks.length - 1);
    if (at < 0 || !(currentTarget instanceof Element && currentTarget.matches(":focus-visible"))) return;
    setPlace(at);
    pointed.value = { mark: marks[at], others: 0 };
  };
  const text = strings();
  return (
    <>
      <p class="lane-name">
        {text.lanes[name]} <span class="hint">{isRecorded || marks.length ? formatCount(marks.length) : NO_VALUE}</span>
      </p>
      <div
        class="event-lane"
        role="slider"
        tabIndex={marks.length > 0 ? 0 : -1}
        aria-label={text.lanes[name]}
        aria-valuemin={0}
        aria-valuemax={Math.max(0, marks.length - 1)}
        aria-valuenow={place}
        aria-valuetext={marks[place] ? describeMark(flight, marks[place]) : NO_VALUE}
        onPointerMove={(event) => (pointed.value = under(event) ?? pointed.peek())}
        {...{ onClick, onKeyDown, onFocus }}
      >
        {isRecorded === false && marks.length === 0 && <span>{text.notRecorded}</span>}
        <svg viewBox={`0 0 ${widthPx} 1`} preserveAspectRatio="none" aria-hidden="true">
          {TONES.map((tone, at) => (
            <path key={tone} class={tone} d={paths[at]} />
          ))}
        </svg>
      </div>
    </>
  );
}
