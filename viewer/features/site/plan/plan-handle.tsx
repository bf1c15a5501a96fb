import type { JSX } from "preact";
import type { Pixel } from "#scene/camera/plan-camera.ts";
import { Icon } from "#ui/widgets/icon.tsx";

/** North and east. */
const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowUp: [1, 0],
  ArrowDown: [-1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
const FINE_STEP = 0.1;

interface Props {
  label: string;
  icon: string;
  at: Pixel;
  onPress(press: PointerEvent): void;
  /** An arrow key is a step of 1, or with Shift a tenth. */
  onStep(north: number, east: number): void;
  onEnter?(): void;
}

/** A place on the plan that is dragged, or moved by the arrow keys. */
export function PlanHandle({ label, icon, at, onPress, onStep, onEnter }: Props): JSX.Element {
  const onKeyDown = (event: KeyboardEvent): void => {
    const arrow = ARROWS[event.key];
    const step = event.shiftKey ? FINE_STEP : 1;
    if (arrow) onStep(arrow[0] * step, arrow[1] * step);
    else if (event.key === "Enter") onEnter?.();
    else return;
    event.preventDefault();
  };
  return (
    <button
      type="button"
      class="plan-handle"
      aria-label={label}
      title={label}
      style={{ translate: `${at.x}px ${at.y}px` }}
      onPointerDown={onPress}
      onKeyDown={onKeyDown}
    >
      <Icon path={icon} />
    </button>
  );
}
