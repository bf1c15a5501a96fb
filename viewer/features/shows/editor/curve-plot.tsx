// biome-ignore-all lint/a11y/noNoninteractiveTabindex: the plot is a control of its own kind, worked by keyboard too.

import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Key } from "#contract/api/editing-schemas.ts";
import { useSession } from "#session/session.ts";
import { useSize } from "#ui/widgets/use-size.ts";
import { labelOfValue, snapValue, UNITS } from "./curve-units.ts";
import type { EditorState } from "./editor-state.ts";
import { keyAt, timeBetweenNeighbours } from "./key-change.ts";
import {
  diamondAt,
  nearestKey,
  PlotFrame,
  pathOfKeys,
  pathOfTrace,
  placesOfKeys,
  rangeOf,
  traceCurve,
} from "./plot-geometry.ts";
import { strings } from "./strings.ts";

const REACH_PX = { mouse: 9, finger: 20 };
/** A press that moves less than this is a click. */
const SLACK_PX = 3;
const DOUBLE_TAP_MS = 400;
const NUDGE_S = 0.1;

interface Drag {
  pointerId: number;
  gesture: symbol;
  pressed: PointerEvent;
  /** The curve and the key as they were at the press. */
  keys: readonly Key[];
  original: Key;
  /** Undefined until it has moved. */
  latest?: Key;
  /** The plot's scale is frozen during a drag. */
  frame: PlotFrame;
}

export function CurvePlot({ editor }: { editor: EditorState }): JSX.Element {
  const session = useSession();
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  const drag = useRef<Drag | undefined>(undefined);
  const releaseHold = useRef<(() => void) | undefined>(undefined);
  const lastTouch = useRef<PointerEvent | undefined>(undefined);
  const [, setDragging] = useState(false);
  const curve = editor.curve.value;
  const keys = editor.keys.value;
  const places = useMemo(() => placesOfKeys(curve, keys), [curve, keys]);
  const chosen = keyAt(places, editor.keyTimeS.value);
  const unit = UNITS[curve];
  const time = { low: session.timeAxis.startS.value, high: session.timeAxis.endS.value };
  const trace = useMemo(() => traceCurve(curve, keys, time, size.widthPx), [curve, keys, time.low, time.high, size]);
  const frame = new PlotFrame(time, drag.current?.frame.values ?? rangeOf(curve, [...places, ...trace]), size);

  const placeOf = ({ clientX, clientY }: MouseEvent): [number, number] => {
    const { left = 0, top = 0 } = box.current?.getBoundingClientRect() ?? {};
    return [clientX - left, clientY - top];
  };
  const endDrag = (): void => {
    releaseHold.current?.();
    releaseHold.current = undefined;
    drag.current = undefined;
    setDragging(false);
  };
  useEffect(() => endDrag, []);

  const onPointerDown = (event: PointerEvent): void => {
    if (event.button !== 0 || drag.current) return;
    const before = lastTouch.current;
    lastTouch.current = event.pointerType === "touch" ? event : undefined;
    // Not every browser makes a double-click of two taps.
    if (before && lastTouch.current && isDoubleTap(before, event)) {
      addOrSeek(event);
      return;
    }
    const reachPx = event.pointerType === "touch" ? REACH_PX.finger : REACH_PX.mouse;
    const original = keyAt(keys, nearestKey(places, frame, ...placeOf(event), reachPx)?.timeS);
    editor.keyTimeS.value = original?.timeS;
    if (!original) return;
    const { pointerId } = event;
    box.current?.setPointerCapture(pointerId);
    drag.current = { pointerId, gesture: Symbol("drag"), pressed: event, keys, original, frame };
    releaseHold.current = editor.editing.hold();
    setDragging(true);
  };
  const onPointerMove = (event: PointerEvent): void => {
    const now = drag.current;
    if (now?.pointerId !== event.pointerId) return;
    const rightPx = event.clientX - now.pressed.clientX;
    const upPx = now.pressed.clientY - event.clientY;
    if (!now.latest && Math.hypot(rightPx, upPx) < SLACK_PX) return;
    const isSideways = Math.abs(rightPx) > Math.abs(upPx);
    let { timeS, value } = now.original;
    if (!event.shiftKey || isSideways)
      timeS = timeBetweenNeighbours(now.keys, now.original, timeS + rightPx / now.frame.pxPerS);
    if (!event.shiftKey || !isSideways) value = snapValue(unit, value + upPx / now.frame.pxPerValue);
    now.latest = editor.replaceKey(now.latest ?? now.original, { timeS, value }, { gesture: now.gesture });
  };
  const addOrSeek = (event: MouseEvent): void => {
    const [x, y] = placeOf(event);
    if (editor.key.value) session.playback.seek(editor.key.value.timeS);
    else editor.addKey(frame.timeOf(x), snapValue(unit, frame.valueOf(y)));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey || drag.current) return;
    if (pressKey(editor, event)) event.preventDefault();
  };

  const ticks = frame.ticks();
  const text = strings();
  return (
    <div
      ref={box}
      class="curve-plot"
      role="application"
      tabIndex={0}
      aria-label={text.plot(text.curves[curve])}
      aria-description={text.plotKeys}
      data-dragging={!!drag.current}
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onLostPointerCapture={endDrag}
      onDblClick={(event) => lastTouch.current || addOrSeek(event)}
      onKeyDown={onKeyDown}
    >
      <svg aria-hidden="true">
        <path
          class="grid"
          d={ticks.map((value) => `M0 ${Math.round(frame.yOf(value)) + 0.5}h${frame.widthPx}`).join("")}
        />
        <path class="trace" data-is-default={keys.length === 0} d={pathOfTrace(curve, trace, frame)} />
        {ticks.map((value) => (
          <text key={value} x={frame.widthPx - 6} y={frame.yOf(value) + 4}>
            {labelOfValue(unit, value)}
          </text>
        ))}
        <path class="keys" d={pathOfKeys(places, frame)} />
        {chosen && <path class="chosen" d={diamondAt(frame.xOf(chosen.timeS), frame.yOf(chosen.value), 6.5)} />}
      </svg>
      {keys.length === 0 && <p class="hint">{text.noKeys}</p>}
    </div>
  );
}

function isDoubleTap(first: PointerEvent, second: PointerEvent): boolean {
  const distancePx = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.timeStamp - first.timeStamp < DOUBLE_TAP_MS && distancePx < REACH_PX.finger;
}

/** False if the plot has no use for the key. */
function pressKey(editor: EditorState, { key: pressed, shiftKey }: KeyboardEvent): boolean {
  const key = editor.key.value;
  const unit = UNITS[editor.curve.value];
  const sign = pressed === "ArrowRight" || pressed === "ArrowUp" ? 1 : -1;
  switch (pressed) {
    case "ArrowLeft":
    case "ArrowRight":
      if (!key || !shiftKey) editor.stepKey(sign);
      else editor.replaceKey(key, { timeS: timeBetweenNeighbours(editor.keys.value, key, key.timeS + sign * NUDGE_S) });
      return true;
    case "ArrowUp":
    case "ArrowDown":
      if (key) editor.replaceKey(key, { value: snapValue(unit, key.value + sign * unit.nudge * (shiftKey ? 10 : 1)) });
      return true;
    case "Enter":
      editor.addKey();
      return true;
    case "Delete":
    case "Backspace":
      editor.deleteKey();
      return true;
    default:
      return false;
  }
}
