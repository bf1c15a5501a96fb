import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { CLICK_SLACK_PX } from "#scene/camera/gestures.ts";
import { useWhyNot } from "#session/controls/allowed.tsx";
import { useSession } from "#session/session.ts";
import type { SlotProps } from "#session/slots/slots.tsx";
import { isSameJson } from "#ui/state/same-json.ts";
import { followDrag } from "#ui/widgets/drag.ts";
import { toMillisecond } from "./actions.ts";

const STEP_S = { usual: 0.1, withShift: 1 };
/** A marker stops this short of its neighbour, which it would otherwise replace. */
const LEAST_GAP_S = 0.01;

interface Props extends Pick<SlotProps["timelineLanes"], "widthPx" | "timeAt"> {
  /** It is the one at `index`. */
  items: readonly { timeS: number }[];
  index: number;
  look: "cut" | "key";
  label: string;
  isSelected?: boolean;
  children?: ComponentChildren;
  onSelect(): void;
  onMove(timeS: number): void;
  onDelete(): void;
}

/** A cut or a key on the lane. A drag or an arrow key moves it between its neighbours, and Delete removes it. */
export function Marker(props: Props): JSX.Element {
  const { items, index, look, label, isSelected, widthPx, timeAt, onSelect, onDelete } = props;
  const { timeAxis } = useSession();
  const isFixed = !!useWhyNot("setCameras");
  const draggedS = useSignal<number | undefined>();
  const wasDragged = useRef(false);
  const { timeS } = items[index];
  // Someone else's edit during a drag may give this element another marker.
  const latest = useRef(props);
  latest.current = props;
  const nextS = items.at(index + 1)?.timeS;
  const allowedS = (wantedS: number): number => {
    const earliestS = index > 0 ? Math.min(timeS, items[index - 1].timeS + LEAST_GAP_S) : 0;
    const latestS = Math.max(timeS, (nextS ?? SHOW_LIMITS.durationS) - LEAST_GAP_S);
    return toMillisecond(Math.min(Math.max(wantedS, earliestS), latestS));
  };
  const onPointerDown = (press: PointerEvent): void => {
    wasDragged.current = false;
    if (isFixed) return;
    followDrag(press, {
      move(event) {
        if (draggedS.value === undefined && Math.abs(event.clientX - press.clientX) <= CLICK_SLACK_PX) return;
        draggedS.value = allowedS(timeS + timeAt(event) - timeAt(press));
      },
      end(isCompleted) {
        wasDragged.current = draggedS.value !== undefined;
        const isSame = isSameJson(latest.current.items, items);
        if (isCompleted && isSame && draggedS.value !== undefined) latest.current.onMove(draggedS.value);
        draggedS.value = undefined;
      },
    });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    wasDragged.current = false;
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (direction) props.onMove(allowedS(timeS + direction * (event.shiftKey ? STEP_S.withShift : STEP_S.usual)));
    else if (event.key === "Delete" || event.key === "Backspace") onDelete();
    else return;
    event.preventDefault();
  };
  const leftPx = timeAxis.xOf(draggedS.value ?? timeS, widthPx);
  const [fromPx, toPx] = [Math.max(leftPx, -10), Math.min(timeAxis.xOf(nextS ?? Infinity, widthPx), widthPx)];
  return (
    <button
      type="button"
      class={`track-${look}`}
      aria-label={label}
      aria-current={isSelected}
      title={label}
      style={look === "cut" ? { left: `${fromPx}px`, width: `${toPx - fromPx - 1}px` } : { left: `${leftPx}px` }}
      onClick={() => wasDragged.current || onSelect()}
      {...{ onPointerDown, onKeyDown }}
    >
      {props.children}
    </button>
  );
}
