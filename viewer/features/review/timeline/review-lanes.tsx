import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { TimeAxis } from "#session/playback/time-axis.ts";
import type { ReviewedFlight } from "#session/review/reviewed-flight.ts";
import { formatCount } from "#ui/language/quantities.ts";
import { rulerMarks } from "#ui/language/show-time.ts";
import { followDrag } from "#ui/widgets/drag.ts";
import { useSize } from "#ui/widgets/use-size.ts";
import { describeMark, describeTime } from "./describe-mark.ts";
import { EventLane, type Pointed } from "./event-lane.tsx";
import { LANES, lanesOf, TONES } from "./lanes.ts";
import { showTicks, type Tick, utcTicks } from "./rulers.ts";
import { strings } from "./strings.ts";

const WHEEL_PX_PER_DOUBLING = 250;

interface Props {
  flight: ReviewedFlight;
  axis: TimeAxis;
}

/** The two rulers, a lane for each kind of event, and the line that tells the event that is pointed at. */
export function ReviewLanes({ flight, axis }: Props): JSX.Element {
  const { clock, events, about, summary } = flight;
  const ruler = useRef<HTMLDivElement>(null);
  const widthPx = Math.max(1, useSize(ruler).widthPx);
  const pointed = useSignal<Pointed>();
  const lanes = useComputed(() =>
    lanesOf(events.list.value?.events ?? [], summary.value?.cues ?? [], about.value?.gaps ?? []),
  ).value;
  const timeAt = ({ clientX }: MouseEvent): number =>
    axis.timeOf(clientX - (ruler.current?.getBoundingClientRect().left ?? 0), widthPx);
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const { deltaX, deltaY, shiftKey } = event;
    if (shiftKey || Math.abs(deltaX) > Math.abs(deltaY)) axis.pan(((deltaX || deltaY) / widthPx) * axis.spanS);
    else axis.zoom(2 ** (-deltaY / WHEEL_PX_PER_DOUBLING), timeAt(event));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const stepS = axis.spanS / (event.shiftKey ? 10 : 100);
    const steps = { ArrowLeft: -stepS, ArrowRight: stepS, Home: -Infinity, End: clock.durationS.peek() };
    const byS = new Map(Object.entries(steps)).get(event.key);
    if (byS === undefined) return;
    event.preventDefault();
    clock.seek(clock.timeS() + byS);
  };

  const text = strings();
  const view = { startS: axis.startS.value, endS: axis.endS.value, widthPx };
  const marks = about.value?.plan?.marks.some(({ rate }) => rate > 0) ? about.value.plan.marks : undefined;
  const zeroMs = flight.utcMsAt(0);
  const label = ({ timeS, label: words }: Tick): JSX.Element => (
    <span key={timeS} style={{ left: `${Math.round(axis.xOf(timeS, widthPx))}px` }}>
      {words}
    </span>
  );
  const durationS = clock.durationS.value ?? 0;
  void [clock.seeks.value, clock.isPlaying.value];
  const soughtS = clock.timeS();
  return (
    <div class="review-lanes" onWheel={onWheel}>
      <p class="lane-name ruler-names">
        <span>{marks ? text.showTime : text.recordingTime}</span>
        <span>UTC</span>
      </p>
      <div
        ref={ruler}
        class="review-rulers"
        role="slider"
        tabIndex={0}
        aria-label={text.playhead}
        aria-valuemin={0}
        aria-valuemax={durationS}
        aria-valuenow={soughtS}
        aria-valuetext={describeTime(flight, soughtS)}
        onKeyDown={onKeyDown}
        onPointerDown={(press) => followDrag(press, { move: (event) => clock.seek(timeAt(event)) })}
      >
        <div>{(marks ? showTicks(marks, view) : rulerMarks(view.startS, view.endS, widthPx)).map(label)}</div>
        <div>{zeroMs === undefined ? <i>{text.noDate}</i> : utcTicks(zeroMs, view).map(label)}</div>
      </div>
      {LANES.map((name) => (
        <EventLane
          key={name}
          {...{ flight, axis, name, widthPx, pointed, timeAt }}
          marks={lanes[name]}
          isRecorded={events.list.value && (events.list.value.areRecorded || name === "alarms")}
        />
      ))}
      <div class="review-marks">
        <div class="past-end" style={{ left: `${Math.max(0, axis.xOf(durationS, widthPx))}px` }} />
        <Playhead flight={flight} axis={axis} widthPx={widthPx} />
      </div>
      <Caption flight={flight} pointed={pointed} />
    </div>
  );
}

/** The axis scrolls to it at a seek, and when it plays out of view. */
function Playhead({ flight: { clock, source }, axis, widthPx }: Props & { widthPx: number }): JSX.Element {
  const last = useRef({ seeks: 0, timeS: 0 });
  useSignalEffect(() => {
    void source.shownS.value;
    const [before, now] = [last.current, { seeks: clock.seeks.value, timeS: clock.timeS() }];
    last.current = now;
    const isInView = (timeS: number): boolean => timeS >= axis.startS.peek() && timeS <= axis.endS.peek();
    const hasMoved = now.timeS !== before.timeS && (now.seeks !== before.seeks || isInView(before.timeS));
    if (hasMoved && !isInView(now.timeS)) queueMicrotask(() => axis.reveal(now.timeS));
  });
  void [source.shownS.value, clock.seeks.value];
  return <div class="review-playhead" style={{ translate: `${Math.round(axis.xOf(clock.timeS(), widthPx))}px` }} />;
}

function Caption({ flight, pointed }: { flight: ReviewedFlight; pointed: { value: Pointed } }): JSX.Element {
  const { list, hasFailed } = flight.events;
  const text = strings();
  const { mark, others = 0 } = pointed.value ?? {};
  const words = mark ? describeMark(flight, mark) : text.hint;
  const leftOut = list.value?.leftOut ? text.leftOut(formatCount(list.value.leftOut)) : "";
  return (
    <p class="lane-caption">
      <bdi class={mark ? TONES[mark.tone] : "hint"} title={words}>
        {words}
      </bdi>
      {others > 0 && <span class="hint">{text.nearby(formatCount(others))}</span>}
      <span class="warning">{hasFailed.value ? text.eventsFailed : leftOut}</span>
    </p>
  );
}
