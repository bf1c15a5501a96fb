import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Matrix4, Vector3 } from "three";
import { CLICK_SLACK_PX } from "#scene/camera/gestures.ts";
import { useScene } from "#scene/scene.ts";
import { FLAT_GROUND } from "#scene/viewport/obstacles.ts";
import { surfaceUnder } from "#scene/viewport/pointing.ts";
import type { Viewport } from "#scene/viewport/viewport.ts";
import { useSession } from "#session/session.ts";
import { sceneFromStage } from "#session/swarm/scene-frame.ts";
import { followDrag } from "#ui/widgets/drag.ts";
import type { Corner } from "./corners.ts";
import { type FenceDraft, shownDraftOf } from "./fence-draft.ts";
import { strings } from "./strings.ts";

/** While a draft's form is open, clicks in the viewport add corners and handles move them. */
export function CornerHandles(): JSX.Element | null {
  const draft = shownDraftOf(useSession()).value;
  return draft ? <Handles draft={draft} /> : null;
}

function Handles({ draft }: { draft: FenceDraft }): JSX.Element {
  const { viewport, rig } = useScene();
  const clipFromScene = useClipFromScene();
  useLayoutEffect(
    () =>
      rig.takeClicks((click) => {
        const cornerCm = groundAt(viewport, click);
        if (cornerCm) draft.addCorner(cornerCm);
      }),
    [viewport, rig, draft],
  );
  const drag = (press: PointerEvent, index: number): void => {
    let hasMoved = false;
    followDrag(press, {
      move(event) {
        hasMoved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > CLICK_SLACK_PX;
        const cornerCm = hasMoved && groundAt(viewport, event);
        if (cornerCm) draft.moveCorner(index, cornerCm, press);
      },
    });
  };
  const { width, height } = viewport.size.value;
  const point = new Vector3();
  return (
    <div class="corner-handles">
      {draft.fence.value.pointsCm.map(({ x, y }, index) => {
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
  const { camera } = useScene().viewport;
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

/** The ground under the pointer. Undefined if it points at the sky. */
function groundAt(view: Viewport, pointer: MouseEvent): Corner | undefined {
  const groundCm = surfaceUnder(pointer, view, FLAT_GROUND);
  return groundCm && { x: groundCm.x, y: groundCm.y };
}
