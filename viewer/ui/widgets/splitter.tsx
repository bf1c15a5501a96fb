import type { JSX } from "preact";
import { followDrag } from "./drag.ts";

const STEP_PX = 30;
const KEYS = { x: ["ArrowLeft", "ArrowRight"], y: ["ArrowUp", "ArrowDown"] };

interface Props {
  label: string;
  /** The edge of its parent that it lies on. */
  edge: "left" | "right" | "top" | "bottom";
  /** Gets the size that is asked for, or none at a double click. */
  onResize(sizePx?: number): void;
}

/** Resizes its parent, by dragging or by the arrow keys. */
export function Splitter({ label, edge, onResize }: Props): JSX.Element {
  const axis = edge === "left" || edge === "right" ? "x" : "y";
  const outwards = edge === "right" || edge === "bottom" ? 1 : -1;
  const sizeOf = ({ parentElement }: HTMLElement): number =>
    (axis === "x" ? parentElement?.offsetWidth : parentElement?.offsetHeight) ?? 0;
  return (
    <hr
      class="splitter"
      data-edge={edge}
      tabIndex={0}
      aria-label={label}
      aria-orientation={axis === "x" ? "vertical" : "horizontal"}
      onFocus={({ currentTarget }) => (currentTarget.ariaValueNow = `${sizeOf(currentTarget)}`)}
      onDblClick={() => onResize()}
      onKeyDown={(event) => {
        const key = KEYS[axis].indexOf(event.key);
        if (key < 0) return;
        event.preventDefault();
        onResize(sizeOf(event.currentTarget) + (key === 0 ? -STEP_PX : STEP_PX) * outwards);
      }}
      onPointerDown={(press) => {
        const startPx = sizeOf(press.currentTarget);
        followDrag(press, {
          move: (event) => event !== press && onResize(startPx + (event[axis] - press[axis]) * outwards),
        });
      }}
    />
  );
}
