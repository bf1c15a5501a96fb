import { type ReadonlySignal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Cue, ShowSummary, Transport } from "#client/index.ts";
import type { TimeRange } from "#core/time/playhead.ts";
import { CLICK_SLACK_PX } from "#scene/camera/gestures.ts";
import { useWhyNot } from "#session/controls/allowed.tsx";
import { IconButton } from "#session/controls/icon-button.tsx";
import { useSession } from "#session/session.ts";
import { Slot } from "#session/slots/slots.tsx";
import { formatCount } from "#ui/language/quantities.ts";
import { formatShowTime, rulerMarks } from "#ui/language/show-time.ts";
import { followDrag } from "#ui/widgets/drag.ts";
import { ICONS } from "#ui/widgets/transport-icons.ts";
import { MusicLane } from "../music/music-lane.tsx";
import { CueList } from "./cue-list.tsx";
import { addCue, goTo } from "./cues.ts";
import { strings } from "./strings.ts";
import { usePlayhead } from "./use-playhead.ts";

const ZOOM_STEP = 1.6;
const WHEEL_PX_PER_DOUBLING = 250;
/** A press this near an end of the loop moves that end. */
const GRIP_PX = 12;
/** Cues that crowd closer than this are drawn as one, until the view is zoomed in. */
const CUE_SPACING_PX = 8;

interface LaneProps {
  widthPx: number;
  timeAt(event: MouseEvent): number;
}

/** The loop, the times and the cues, and the playhead that runs down from them over whatever lies below. */
export function Ruler({ show, transport }: { show: ShowSummary; transport: Transport }): JSX.Element {
  const session = useSession();
  const { timeAxis, playback } = session;
  const lanes = useRef<HTMLDivElement>(null);
  const widthPx = useSignal(1);
  const [isListing, setListing] = useState(false);
  const text = strings();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => (widthPx.value = Math.max(1, entry.contentRect.width)));
    if (lanes.current) observer.observe(lanes.current);
    return () => observer.disconnect();
  }, [widthPx]);

  const timeAt = ({ clientX }: MouseEvent): number =>
    timeAxis.timeOf(clientX - (lanes.current?.getBoundingClientRect().left ?? 0), widthPx.value);
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const { deltaX, deltaY, shiftKey } = event;
    if (shiftKey || Math.abs(deltaX) > Math.abs(deltaY))
      timeAxis.pan(((deltaX || deltaY) / widthPx.value) * timeAxis.spanS);
    else timeAxis.zoom(2 ** (-deltaY / WHEEL_PX_PER_DOUBLING), timeAt(event));
  };
  const zoom = (factor: number): void => {
    timeAxis.reveal(playback.timeS());
    timeAxis.zoom(factor, playback.timeS());
  };
  const isFixed = !!useWhyNot("seek");
  const lane = { widthPx: widthPx.value, timeAt };

  return (
    <div class="ruler">
      <div class="ruler-tools">
        <div>
          <IconButton icon={ICONS.zoomOut} label={text.zoomOut} onClick={() => zoom(1 / ZOOM_STEP)} />
          <IconButton icon={ICONS.zoomIn} label={text.zoomIn} onClick={() => zoom(ZOOM_STEP)} />
          <IconButton icon={ICONS.fit} label={text.fit} onClick={() => timeAxis.fit()} />
        </div>
        <div>
          <button type="button" onClick={() => setListing(true)}>
            {text.cues} · {formatCount(show.cues.length)}
          </button>
          <IconButton
            icon={ICONS.plus}
            label={text.addCue}
            needs="patchShow"
            keyCap="M"
            actsOnce
            onClick={() => addCue(session)}
          />
        </div>
      </div>
      <div ref={lanes} class="ruler-lanes" data-fixed={isFixed} onWheel={onWheel}>
        <div class="past-end" style={{ left: px(Math.max(0, timeAxis.xOf(transport.durationS, lane.widthPx))) }} />
        <LoopLane {...lane} transport={transport} />
        <TimeLane {...lane} transport={transport} zoom={zoom} />
        <CueLane {...lane} cues={show.cues} />
      </div>
      {show.audio && <MusicLane {...lane} audio={show.audio} />}
      <Slot name="timelineLanes" props={{ ...lane, show, onWheel }} />
      <Playhead widthPx={widthPx} />
      {isListing && <CueList show={show} onClose={() => setListing(false)} />}
    </div>
  );
}

function TimeLane(props: LaneProps & { transport: Transport; zoom(factor: number): void }): JSX.Element {
  const { widthPx, timeAt, transport, zoom } = props;
  const session = useSession();
  const { timeAxis, playback } = session;
  const onKeyDown = (event: KeyboardEvent): void => {
    const stepS = timeAxis.spanS / (event.shiftKey ? 10 : 100);
    const actions: Record<string, () => void> = {
      ArrowLeft: () => goTo(session, playback.timeS() - stepS),
      ArrowRight: () => goTo(session, playback.timeS() + stepS),
      ArrowUp: () => zoom(ZOOM_STEP),
      ArrowDown: () => zoom(1 / ZOOM_STEP),
      Home: () => goTo(session, 0),
      End: () => goTo(session, transport.durationS),
    };
    if (!(event.key in actions)) return;
    event.preventDefault();
    actions[event.key]();
  };
  return (
    <div
      class="time-lane"
      role="slider"
      tabIndex={0}
      aria-label={strings().playhead}
      aria-readonly={!!useWhyNot("seek")}
      aria-valuemin={0}
      aria-valuemax={Math.max(transport.durationS, transport.timeS)}
      aria-valuenow={transport.timeS}
      aria-valuetext={formatShowTime(transport.timeS, 2)}
      onKeyDown={onKeyDown}
      onPointerDown={(press) => followDrag(press, { move: (event) => playback.seek(timeAt(event)) })}
    >
      {rulerMarks(timeAxis.startS.value, timeAxis.endS.value, widthPx).map(({ timeS, label }) => (
        <span key={label} style={{ left: px(timeAxis.xOf(timeS, widthPx)) }}>
          {label}
        </span>
      ))}
    </div>
  );
}

function LoopLane({ widthPx, timeAt, transport }: LaneProps & { transport: Transport }): JSX.Element {
  const { timeAxis, playback } = useSession();
  const dragged = useSignal<TimeRange | undefined>();
  const whyNot = useWhyNot("patchTransport");
  const hint = strings().loopHint;
  const onPointerDown = (press: PointerEvent): void => {
    if (whyNot) return;
    const withinShow = (event: MouseEvent): number => Math.min(Math.max(timeAt(event), 0), transport.durationS);
    const isGripped = (endS: number): boolean => Math.abs(endS - timeAt(press)) < (GRIP_PX / widthPx) * timeAxis.spanS;
    const { loop } = transport;
    let fixedS = withinShow(press);
    if (loop && isGripped(loop.endS)) fixedS = loop.startS;
    else if (loop && isGripped(loop.startS)) fixedS = loop.endS;
    followDrag(press, {
      move(event) {
        if (!dragged.value && Math.abs(event.clientX - press.clientX) <= CLICK_SLACK_PX) return;
        dragged.value = { startS: Math.min(fixedS, withinShow(event)), endS: Math.max(fixedS, withinShow(event)) };
      },
      async end(isCompleted) {
        if (isCompleted && dragged.value) await playback.change({ loop: dragged.value });
        dragged.value = undefined;
      },
    });
  };
  const range = dragged.value ?? transport.loop;
  const [leftPx, rightPx] = [range?.startS, range?.endS].map((timeS = 0) => timeAxis.xOf(timeS, widthPx));
  return (
    <div class="loop-lane" title={whyNot ?? hint} onPointerDown={onPointerDown}>
      {range && <div style={{ left: px(leftPx), width: px(rightPx - leftPx) }} />}
      {!range && !whyNot && <span>{hint}</span>}
    </div>
  );
}

/** Dragging between the cues pans the axis, which touch has no other way to do. */
function CueLane({ widthPx, timeAt, cues }: LaneProps & { cues: Cue[] }): JSX.Element {
  const session = useSession();
  const { timeAxis } = session;
  const drawn: (Cue & { xPx: number })[] = [];
  for (const cue of cues.toSorted((a, b) => a.timeS - b.timeS)) {
    const xPx = timeAxis.xOf(cue.timeS, widthPx);
    if (xPx >= (drawn.at(-1)?.xPx ?? -CUE_SPACING_PX) + CUE_SPACING_PX && xPx <= widthPx) drawn.push({ ...cue, xPx });
  }
  const onPointerDown = (press: PointerEvent): void => {
    if (press.target !== press.currentTarget) return;
    const heldS = timeAt(press);
    followDrag(press, { move: (event) => timeAxis.pan(heldS - timeAt(event)) });
  };
  return (
    <div class="cue-lane" onPointerDown={onPointerDown}>
      {drawn.map(({ timeS, name, xPx }, index) => (
        <button
          key={timeS}
          type="button"
          tabIndex={-1}
          title={`${name} · ${formatShowTime(timeS, 2)}`}
          style={{
            left: px(xPx),
            maxWidth: px(Math.min((drawn[index + 1]?.xPx ?? Infinity) - xPx - 2, widthPx / 4)),
          }}
          onClick={() => goTo(session, timeS)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}

/** The axis scrolls when the playhead leaves it, unless the user has panned away. */
function Playhead({ widthPx }: { widthPx: ReadonlySignal<number> }): JSX.Element {
  const { timeAxis, playback } = useSession();
  const line = useRef<HTMLDivElement>(null);
  const drawn = useRef({ timeS: 0, xPx: NaN });
  usePlayhead((timeS) => {
    const last = drawn.current;
    const wasInView = last.timeS >= timeAxis.startS.value && last.timeS <= timeAxis.endS.value;
    if (wasInView && playback.wantedS.peek() === undefined) timeAxis.reveal(timeS);
    last.timeS = timeS;
    const xPx = Math.round(timeAxis.xOf(timeS, widthPx.value));
    if (xPx !== last.xPx) line.current?.style.setProperty("translate", px(xPx));
    last.xPx = xPx;
  });
  return (
    <div class="playhead" data-frozen={playback.outage.value !== undefined}>
      <div ref={line} />
    </div>
  );
}

/** Whole pixels keep thin lines sharp. */
function px(lengthPx: number): string {
  return `${Math.round(lengthPx)}px`;
}
