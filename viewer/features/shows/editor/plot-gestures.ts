// What a press in the plot starts, by what lies under it.
import type { Key, KeyOperation } from "#contract/api/editing-schemas.ts";
import { KEY_SCALES, SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { editKeys } from "#model/curves/edit-keys.ts";
import { keyAt, roundTime, shiftBetweenNeighbours } from "#model/curves/key-change.ts";
import { CURVE_LIMITS } from "#model/curves/limits.ts";
import { tidy } from "#ui/language/quantities.ts";
import { snapChange, UNITS } from "./curve-units.ts";
import { type EditorState, rangeOfKey } from "./editor-state.ts";
import { nearestKey, type PlotFrame, placesOfKeys } from "./plot-geometry.ts";
import { type Grip, nearest, type Pixel, rangeBox, type SlopeHandle, slopeHandles } from "./plot-handles.ts";
import { withSlope } from "./slopes.ts";

export interface Gesture {
  move(to: Pixel, event: PointerEvent): void;
  /** It was let go there, after it had moved. */
  drop?(at: Pixel): void;
  /** It was let go without moving. */
  click?(): void;
  /** The plot draws a box from the press to the pointer. */
  isBox?: boolean;
}

export interface Press extends Pixel {
  editor: EditorState;
  frame: PlotFrame;
  reachPx: number;
}

export function beginGesture(press: Press): Gesture {
  const { editor, frame, reachPx, x, y } = press;
  const { selection } = editor;
  const [curve, keys, range, selected] = [
    selection.curve.value,
    selection.keys.value,
    selection.range.value,
    selection.key.value,
  ];
  const places = placesOfKeys(curve, keys);
  const key = keyAt(keys, nearestKey(places, frame, x, y, reachPx)?.timeS);
  editor.clearOutcome();

  const handle = selected && nearest(slopeHandles(curve, keys, selected, frame), press, reachPx);
  if (handle && nearest([handle, handle.from], press, reachPx) === handle) return turnSlope(press, selected, handle);

  const click = (): void => selection.selectKey(key?.timeS);
  const hasValues = selection.curveScope.value === "shown";
  const box = range && selection.keysInRange.value.length > 0 && rangeBox(curve, places, range, frame, hasValues);
  if (box) {
    const grip = nearest(box.grips, press, reachPx);
    if (grip) return { ...dragRange(editor, (to) => scalingTo(press, grip, to)), click };
    const slackPx = reachPx / 2;
    if (x >= box.left && x <= box.right && y >= box.top - slackPx && y <= box.bottom + slackPx) {
      const inRange = selection.keysInRange.value;
      const moveTo = (to: Pixel, event: PointerEvent): KeyOperation => {
        const { moveS, moveValue } = movingTo(press, keys, inRange, to, event);
        return hasValues ? { moveS, moveValue } : { moveS };
      };
      return { ...dragRange(editor, moveTo), click };
    }
  }
  if (!key) return { isBox: true, move: () => {}, drop: (at) => selectBox(press, at), click };
  selection.selectKey(key.timeS);
  return dragKey(press, key);
}

/** Saved as it moves, so that the stage follows. */
function dragCurve(editor: EditorState): (keys: Key[]) => boolean {
  const gesture = Symbol("drag");
  let latest = editor.selection.keys.value;
  return (keys) => {
    const isMade = editor.changeCurve(latest, keys, { gesture });
    if (isMade) latest = keys;
    return isMade;
  };
}

function dragKey(press: Press, key: Key): Gesture {
  const { selection } = press.editor;
  const keys = selection.keys.value;
  const save = dragCurve(press.editor);
  return {
    move(to, event) {
      try {
        const operation = movingTo(press, keys, [key], to, event);
        const moved = editKeys(selection.curve.value, keys, rangeOfKey(key.timeS), operation);
        if (save(moved)) selection.selectKey(moved[keys.indexOf(key)].timeS);
      } catch (error) {
        if (!(error instanceof RequestFailure)) throw error;
        press.editor.refusal.value = error.reason;
      }
    },
  };
}

/** A key whose two slopes agree keeps them so, unless Alt is held. */
function turnSlope({ editor, frame }: Press, key: Key, { side, slope, from }: SlopeHandle): Gesture {
  const { curve, keys: shown } = editor.selection;
  const keys = shown.value;
  const inLine = slopeHandles(curve.value, keys, key, frame).filter((other) => Math.abs(other.slope - slope) < 1e-6);
  const save = dragCurve(editor);
  return {
    move({ x, y }, { altKey }) {
      const runPx = side === "inSlope" ? Math.min(-1, x - from.x) : Math.max(1, x - from.x);
      const wanted = (from.y - y) / frame.pxPerValue / (runPx / frame.pxPerS);
      const limited = Math.min(CURVE_LIMITS.slope, Math.max(-CURVE_LIMITS.slope, wanted));
      const sides = altKey ? [side] : inLine.map((other) => other.side);
      save(withSlope(keys, key, sides, Number(limited.toFixed(1)) + 0));
    },
  };
}

/** Previewed as it moves, and saved when it is let go: it may cover every drone. */
function dragRange(editor: EditorState, operationTo: (to: Pixel, event: PointerEvent) => KeyOperation): Gesture {
  return {
    move: (to, event) => (editor.draft.value = operationTo(to, event)),
    drop() {
      const operation = editor.draft.value;
      editor.draft.value = undefined;
      if (operation) editor.apply(operation);
    },
  };
}

/** Shift keeps it to one direction. */
function movingTo(press: Press, keys: Key[], moved: Key[], to: Pixel, { shiftKey }: PointerEvent) {
  const { editor, frame } = press;
  const [rightPx, upPx] = [to.x - press.x, press.y - to.y];
  const isSideways = Math.abs(rightPx) > Math.abs(upPx);
  const wantedS = shiftKey && !isSideways ? 0 : rightPx / frame.pxPerS;
  const wantedValue = shiftKey && isSideways ? 0 : upPx / frame.pxPerValue;
  return {
    moveS: shiftBetweenNeighbours(keys, moved[0], moved[moved.length - 1], wantedS),
    moveValue: snapChange(UNITS[editor.selection.curve.value], moved, wantedValue),
  };
}

function scalingTo({ frame, x, y }: Press, { axis, held, fixed }: Grip, to: Pixel): KeyOperation {
  const by = axis === "time" ? (to.x - x) / frame.pxPerS : (y - to.y) / frame.pxPerValue;
  const { least, most } = KEY_SCALES[axis];
  const factor = tidy(Math.min(most, Math.max(least, Number((1 + by / (held - fixed)).toFixed(3)))));
  return axis === "time" ? { scaleTime: factor, aboutS: fixed } : { scaleValue: factor, aboutValue: fixed };
}

/** Other drones and curves have other values, so for them only the box's times count. */
function selectBox({ editor: { selection }, frame, x, y }: Press, to: Pixel): void {
  const timeAt = (xPx: number): number => Math.min(Math.max(0, frame.timeOf(xPx)), SHOW_LIMITS.durationS);
  const [startS, endS] = [timeAt(Math.min(x, to.x)), timeAt(Math.max(x, to.x))];
  const [low, high] = [frame.valueOf(Math.max(y, to.y)), frame.valueOf(Math.min(y, to.y))];
  const inside = placesOfKeys(selection.curve.value, selection.keys.value).filter(
    ({ timeS, value }) => timeS >= startS && timeS <= endS && value >= low && value <= high,
  );
  if (selection.isWide.value) selection.selectRange({ startS: roundTime(startS), endS: roundTime(endS) });
  else selection.selectKeysAt(inside.map(({ timeS }) => timeS));
}
