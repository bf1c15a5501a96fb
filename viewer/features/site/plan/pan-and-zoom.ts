import type { Pixel } from "#scene/camera/plan-camera.ts";
import type { Scene } from "#scene/scene.ts";

const WHEEL_PX_PER_DOUBLING = 300;
const WHEEL_LINE_PX = 33;

/** A drag pans the plan, and the wheel or two fingers zoom it, until the returned function is called. */
export function panAndZoom({ viewport, plan }: Scene): () => void {
  const listening = new AbortController();
  // In the capture phase, because a tool that takes the clicks stops them at the canvas.
  const options = { signal: listening.signal, capture: true, passive: false };
  const held = new Map<number, Pixel>();
  const release = ({ pointerId }: PointerEvent): void => void held.delete(pointerId);
  const press = (event: PointerEvent): void => {
    if (event.target === viewport.canvas) held.set(event.pointerId, viewport.pixelUnder(event));
  };
  const move = (event: PointerEvent): void => {
    if (event.buttons === 0) release(event);
    if (!held.has(event.pointerId)) return;
    const before = gripOf([...held.values()]);
    held.set(event.pointerId, viewport.pixelUnder(event));
    const after = gripOf([...held.values()]);
    plan.carry(before, after, after.spreadPx / before.spreadPx);
  };
  const zoom = (event: WheelEvent): void => {
    if (!(event.target instanceof Element && event.target.closest(".stage, .plan, .corner-handles"))) return;
    event.preventDefault();
    const pixel = viewport.pixelUnder(event);
    const turnedPx = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE_PX);
    plan.carry(pixel, pixel, 2 ** (-turnedPx / WHEEL_PX_PER_DOUBLING));
  };
  addEventListener("pointerdown", press, options);
  addEventListener("pointermove", move, options);
  addEventListener("pointerup", release, options);
  addEventListener("pointercancel", release, options);
  addEventListener("wheel", zoom, options);
  return () => listening.abort();
}

/** The middle of one or two fingers, and how far apart they are. */
function gripOf([first, second = first]: Pixel[]): Pixel & { spreadPx: number } {
  const spreadPx = Math.max(1, Math.hypot(second.x - first.x, second.y - first.y));
  return { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2, spreadPx };
}
