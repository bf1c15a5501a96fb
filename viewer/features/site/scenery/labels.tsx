import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Matrix4, Vector3 } from "three";
import { useScene } from "#scene/scene.ts";
import type { ScenePlace } from "#scene/scenery/scenery.ts";
import type { Viewport } from "#scene/viewport/viewport.ts";
import { panelStateOf } from "./panel-state.ts";

const LABEL_HEIGHT_PX = 22;

/** The names of the points of interest, and of the seats while those are being edited. */
export function PlaceLabels(): JSX.Element | null {
  const { session, viewport, scenery } = useScene();
  const { layout } = session;
  const showsSeats = layout.shows("scenery") && panelStateOf(session).tab.value === "places";
  const points = layout.panelsHidden.value ? [] : scenery.points.value;
  const places = [...points, ...(showsSeats ? scenery.seats.value : [])];
  const container = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (container.current ? followCamera(container.current, places, viewport) : undefined));
  if (places.length === 0) return null;
  return (
    <div ref={container} class="place-labels">
      {places.map(({ name }, index) => (
        <span key={index} data-seat={index >= points.length}>
          {name}
        </span>
      ))}
    </div>
  );
}

/** Moves the labels with the camera, until the returned function is called. Of two that overlap, the first is shown. */
function followCamera(container: HTMLElement, places: ScenePlace[], { camera, size }: Viewport): () => void {
  const labels = Array.from(container.querySelectorAll("span"), (element, index) => ({
    style: element.style,
    widthPx: element.offsetWidth,
    positionM: places[index].positionM,
    pixel: new Vector3(),
  }));
  const [clipFromScene, placedFor] = [new Matrix4(), new Matrix4()];
  let request = 0;
  const place = (): void => {
    request = requestAnimationFrame(place);
    // Between frames, the camera's matrices may be out of date.
    camera.updateMatrixWorld();
    if (clipFromScene.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse).equals(placedFor)) return;
    placedFor.copy(clipFromScene);
    const { width, height } = size.peek();
    const shown: typeof labels = [];
    for (const label of labels) {
      const { x, y, z } = label.pixel.copy(label.positionM).applyMatrix4(clipFromScene);
      const pixel = label.pixel.set(((1 + x) * width) / 2, ((1 - y) * height) / 2, 0);
      const overlaps = (other: typeof label): boolean =>
        Math.abs(other.pixel.y - pixel.y) < LABEL_HEIGHT_PX &&
        Math.abs(other.pixel.x - pixel.x) < (other.widthPx + label.widthPx) / 2;
      const isShown = Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= 1 && !shown.some(overlaps);
      label.style.visibility = isShown ? "visible" : "hidden";
      if (!isShown) continue;
      label.style.transform = `translate(${pixel.x}px, ${pixel.y}px)`;
      shown.push(label);
    }
  };
  place();
  return () => cancelAnimationFrame(request);
}
