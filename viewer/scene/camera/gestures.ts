/** A pointer that moves further than this is dragging, not clicking. */
export const CLICK_SLACK_PX = 5;

export function isDrag(press: PointerEvent, { clientX, clientY }: PointerEvent): boolean {
  return Math.hypot(clientX - press.clientX, clientY - press.clientY) > CLICK_SLACK_PX;
}

/**
 * Distinguishes camera drags from clicks. Create it after the controls and before any feature, so that an event that it
 * stops has reached only the controls.
 */
export class Gestures {
  /** The last of these gets the clicks. */
  #takers: ((click: PointerEvent) => void)[] = [];

  constructor(canvas: HTMLCanvasElement, onSteered: () => void) {
    let press: PointerEvent | undefined;
    canvas.addEventListener("pointerdown", (event) => {
      press = event;
      if (this.#takers.length > 0) event.stopImmediatePropagation();
    });
    canvas.addEventListener("pointermove", (event) => {
      if (event.buttons && (!press || isDrag(press, event))) onSteered();
    });
    canvas.addEventListener("pointerup", (event) => {
      if (press?.isPrimary && press.button === 0 && !isDrag(press, event)) this.#takers.at(-1)?.(event);
      press = undefined;
    });
    // A browser follows a tap with a click at the same place, where by then the panel that the tap opened may be.
    canvas.addEventListener("touchend", (event) => {
      if (event.cancelable) event.preventDefault();
      // That click would also have closed the on-screen keyboard.
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    });
    canvas.addEventListener("wheel", onSteered, { capture: true, passive: true });
  }

  takeClicks(onClick: (click: PointerEvent) => void): () => void {
    this.#takers.push(onClick);
    return () => (this.#takers = this.#takers.filter((taker) => taker !== onClick));
  }
}
