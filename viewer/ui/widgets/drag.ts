interface Drag {
  move(event: PointerEvent): void;
  /** `isCompleted` is false if the browser cancelled the pointer. */
  end?(isCompleted: boolean): void;
}

/** Call at `pointerdown`: follows that pointer, wherever it goes, until it is let go. */
export function followDrag(press: PointerEvent, { move, end }: Drag): void {
  const target = press.currentTarget;
  if (!press.isPrimary || press.button !== 0 || !(target instanceof HTMLElement || target instanceof SVGElement))
    return;
  const element: GlobalEventHandlers = target;
  const listening = new AbortController();
  const finish = (isCompleted: boolean): void => {
    listening.abort();
    end?.(isCompleted);
  };
  target.setPointerCapture(press.pointerId);
  element.addEventListener("pointermove", (event) => event.isPrimary && move(event), listening);
  element.addEventListener("pointerup", (event) => event.isPrimary && finish(true), listening);
  element.addEventListener("lostpointercapture", (event) => event.isPrimary && finish(false), listening);
  move(press);
}
