import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Matrix4, Vector3 } from "three";
import { followDrag } from "../../shell/drag.ts";
import { sceneFromStage } from "../../stage/scene-frame.ts";
import { CLICK_SLACK_PX } from "../../stage/stage-view.ts";
import { useStation } from "../../station.ts";
import { showsSafety } from "../place.ts";
import { groundAt } from "./drawing.ts";
import { type Sketch, sketchOf } from "./sketch.ts";
import { strings } from "./strings.ts";

/** The stage is a drawing board while a sketch's form is in sight. */
export function CornerHandles(): JSX.Element | null {
  const station = useStation();
  const sketch = sketchOf(station).value;
  return sketch && showsSafety(station, "limits") ? <Handles sketch={sketch} /> : null;
}

function Handles({ sketch }: { sketch: Sketch }): JSX.Element {
  const { view, director } = useStation();
  const clipFromScene = useClipFromScene();
  useLayoutEffect(
    () =>
      director.takeClicks((click) => {
        const cornerCm = groundAt(view, click);
        if (cornerCm) sketch.addCorner(cornerCm);
      }),
    [view, director, sketch],
  );
  const drag = (press: PointerEvent, index: number): void => {
    let hasMoved = false;
    followDrag(press, {
      move(event) {
        hasMoved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > CLICK_SLACK_PX;
        const cornerCm = hasMoved && groundAt(view, event);
        if (cornerCm) sketch.moveCorner(index, cornerCm, press);
      },
    });
  };
  const { width, height } = view.size.value;
  const point = new Vector3();
  return (
    <div class="corner-handles" style={{ height: `${height}px` }}>
      {sketch.fence.value.pointsCm.map(({ x, y }, index) => {
        sceneFromStage(x, y, 0, point);
        if (Math.abs(point.applyMatrix4(clipFromScene).z) > 1) return null;
        return (
          <div
            key={index}
            title={strings().corner(index + 1)}
            style={{ translate: `${((1 + point.x) * width) / 2}px ${((1 - point.y) * height) / 2}px` }}
            onPointerDown={(press) => drag(press, index)}
          >
            <span>{index + 1}</span>
          </div>
        );
      })}
    </div>
  );
}

/** Redraws the component whenever the camera has moved. */
function useClipFromScene(): Matrix4 {
  const { camera } = useStation().view;
  const shown = useSignal(new Matrix4());
  useLayoutEffect(() => {
    let request = 0;
    const onFrame = (): void => {
      request = requestAnimationFrame(onFrame);
      const present = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse);
      if (!present.equals(shown.peek())) shown.value = present;
    };
    onFrame();
    return () => cancelAnimationFrame(request);
  }, [camera, shown]);
  return shown.value;
}
