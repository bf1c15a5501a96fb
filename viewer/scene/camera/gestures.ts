import { CLICK_SLACK_PX } from "../viewport/viewport.ts";

/**
 * Distinguishes camera drags from clicks. Create it after the controls and before any feature, so that an event that it
 * stops has reached only the controls.
 */
export class Gestures {
  #onClick: ((click: PointerEvent) => void) | undefined;

  /** A click with a little movement does not count as a drag. */
  constructor(canvas: HTMLCanvasElement, onSteered: () => void) {
    let press: PointerEvent | undefined;
    const hasTravelled = ({ clientX, clientY }: PointerEvent): boolean =>
      !press || Math.hypot(clientX - press.clientX, clientY - press.clientY) > CLICK_SLACK_PX;
    canvas.addEventListener("pointerdown", (event) => {
      press = event;
      if (this.#onClick) event.stopImmediatePropagation();
    });
    canvas.addEventListener("pointermove", (event) => {
      if (event.buttons && hasTravelled(event)) onSteered();
    });
    canvas.addEventListener("pointerup", (event) => {
      if (press?.isPrimary && press.button === 0 && !hasTravelled(event)) this.#onClick?.(event);
      press = undefined;
    });
    canvas.addEventListener("wheel", onSteered, { capture: true, passive: true });
  }

  takeClicks(onClick: (click: PointerEvent) => void): () => void {
    this.#onClick = onClick;
    return () => (this.#onClick = undefined);
  }
}
