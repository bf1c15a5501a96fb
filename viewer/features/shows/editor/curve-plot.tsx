// biome-ignore-all lint/a11y/noNoninteractiveTabindex: the plot is a control of its own kind, worked by keyboard too.

import "./curve-plot.css";
import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { useSession } from "#session/session.ts";
import { useSize } from "#ui/widgets/use-size.ts";
import { labelOfValue, snapValue, UNITS } from "./curve-units.ts";
import type { EditorState } from "./editor-state.ts";
import { PlotFrame, pathOfKeys, pathOfTrace, placesOfKeys, rangeOf, traceCurve } from "./plot-geometry.ts";
import { beginGesture, type Gesture } from "./plot-gestures.ts";
import { type Pixel, pathOfGivenSlopes } from "./plot-handles.ts";
import { pressKey } from "./plot-keyboard.ts";
import { Rectangle, SelectedKey, SelectedRange } from "./plot-selection.tsx";
import { strings } from "./strings.ts";

const REACH_PX = { mouse: 9, finger: 20 };
/** A press that moves less than this is a click. */
const SLACK_PX = { mouse: 3, finger: 8 };
const DOUBLE_TAP_MS = 400;

interface Drag {
  pressed: PointerEvent;
  from: Pixel;
  /** Undefined until it has moved. */
  to?: Pixel;
  gesture: Gesture;
  /** The plot's scale is frozen during a drag. */
  frame: PlotFrame;
  releaseHold(): void;
}

export function CurvePlot({ editor }: { editor: EditorState }): JSX.Element {
  const session = useSession();
  const { selection } = editor;
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  const drag = useRef<Drag | undefined>(undefined);
  const lastTouch = useRef<PointerEvent | undefined>(undefined);
  const [, setPointer] = useState<Pixel | undefined>();
  const curve = selection.curve.value;
  const preview = editor.preview.value;
  const saved = selection.keys.value;
  const keys = preview?.keys ?? saved;
  const range = preview?.range ?? selection.range.value;
  const places = useMemo(() => placesOfKeys(curve, keys), [curve, keys]);
  const unit = UNITS[curve];
  const time = { low: session.timeAxis.startS.value, high: session.timeAxis.endS.value };
  const view = [curve, time.low, time.high, size];
  const savedTrace = useMemo(() => traceCurve(curve, saved, time, size.widthPx), [saved, ...view]);
  const trace = useMemo(() => (preview ? traceCurve(curve, keys, time, size.widthPx) : savedTrace), [keys, savedTrace]);
  const values = drag.current?.frame.values ?? rangeOf(curve, preview ? [...trace, ...savedTrace] : trace, time);
  const frame = new PlotFrame(time, values, size);

  const placeOf = ({ clientX, clientY }: MouseEvent): Pixel => {
    const { left = 0, top = 0 } = box.current?.getBoundingClientRect() ?? {};
    return { x: clientX - left, y: clientY - top };
  };
  const endDrag = (): void => {
    if (drag.current?.to) editor.draft.value = undefined;
    drag.current?.releaseHold();
    drag.current = undefined;
    setPointer(undefined);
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
    const from = placeOf(event);
    const gesture = beginGesture({ editor, frame, ...from, reachPx: REACH_PX[pointerOf(event)] });
    box.current?.setPointerCapture(event.pointerId);
    drag.current = { pressed: event, from, gesture, frame, releaseHold: editor.editing.hold() };
    setPointer(from);
  };
  const onPointerMove = (event: PointerEvent): void => {
    const now = drag.current;
    if (now?.pressed.pointerId !== event.pointerId) return;
    const to = placeOf(event);
    if (!now.to && Math.hypot(to.x - now.from.x, to.y - now.from.y) < SLACK_PX[pointerOf(event)]) return;
    lastTouch.current = undefined;
    now.to = to;
    now.gesture.move(to, event);
    setPointer(to);
  };
  const onPointerUp = ({ pointerId }: PointerEvent): void => {
    const now = drag.current;
    if (now?.pressed.pointerId !== pointerId) return;
    if (now.to) now.gesture.drop?.(now.to);
    else now.gesture.click?.();
    endDrag();
  };
  const addOrSeek = (event: MouseEvent): void => {
    const { x, y } = placeOf(event);
    if (selection.key.value) session.playback.seek(selection.key.value.timeS);
    else editor.addKey(frame.timeOf(x), snapValue(unit, frame.valueOf(y)));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!drag.current && pressKey(editor, event)) event.preventDefault();
  };

  const ticks = frame.ticks();
  const text = strings();
  const { from, to, gesture } = drag.current ?? {};
  return (
    <div
      ref={box}
      class="curve-plot"
      role="application"
      tabIndex={0}
      aria-label={text.plot(text.curves[curve])}
      aria-description={text.plotKeys}
      data-dragging={!!to && !gesture?.isBox}
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onPointerUp={onPointerUp}
      onLostPointerCapture={({ pointerId }) => drag.current?.pressed.pointerId === pointerId && endDrag()}
      onDblClick={(event) => lastTouch.current || addOrSeek(event)}
      onKeyDown={onKeyDown}
    >
      <svg aria-hidden="true">
        <path
          class="grid"
          d={ticks.map((value) => `M0 ${Math.round(frame.yOf(value)) + 0.5}h${frame.widthPx}`).join("")}
        />
        {preview && <path class="trace" data-is-faint d={pathOfTrace(curve, savedTrace, frame)} />}
        <path class="trace" data-is-faint={keys.length === 0} d={pathOfTrace(curve, trace, frame)} />
        {ticks.map((value) => (
          <text key={value} x={frame.widthPx - 6} y={frame.yOf(value) + 4}>
            {labelOfValue(unit, value)}
          </text>
        ))}
        <path class="slopes" d={pathOfGivenSlopes(curve, keys, frame)} />
        <path class="keys" d={pathOfKeys(places, frame)} />
        {range && <SelectedRange editor={editor} range={range} places={places} frame={frame} />}
        <SelectedKey selection={selection} frame={frame} />
        {gesture?.isBox && from && to && (
          // Over several drones or curves only its times count, so it is drawn at full height.
          <Rectangle
            look="marquee"
            from={selection.isWide.value ? { ...from, y: 0 } : from}
            to={selection.isWide.value ? { ...to, y: frame.heightPx } : to}
          />
        )}
      </svg>
      {keys.length === 0 && <p class="hint">{text.noKeys}</p>}
    </div>
  );
}

function pointerOf({ pointerType }: PointerEvent): keyof typeof REACH_PX {
  return pointerType === "touch" ? "finger" : "mouse";
}

function isDoubleTap(first: PointerEvent, second: PointerEvent): boolean {
  const distancePx = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.timeStamp - first.timeStamp < DOUBLE_TAP_MS && distancePx < REACH_PX.finger;
}
