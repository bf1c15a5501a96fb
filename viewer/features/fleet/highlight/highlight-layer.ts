import { effect } from "@preact/signals";
import { Box3, Vector3 } from "three";
import { screenMarks } from "#scene/marks/screen-marks.ts";
import type { Scene } from "#scene/scene.ts";
import type { SceneLayer } from "#scene/viewport/viewport.ts";

const MARK_PX = 26;
/** Their neighbours are framed too, since the crew finds a drone by its place among them. */
const SURROUNDINGS_M = new Vector3(10, 0, 10);

/** A ring in the accent colour, edged in black so that it stands out among lights. */
const FRAGMENT = /* glsl */ `
  void main() {
    float fromRing = abs(length(gl_PointCoord * 2.0 - 1.0) - 0.74);
    vec3 color = vec3(0.36, 0.82, 1.0) * (1.0 - smoothstep(0.09, 0.16, fromRing));
    gl_FragColor = vec4(color, 1.0 - smoothstep(0.18, 0.26, fromRing));
  }
`;

export function highlightLayer(scene: Scene): SceneLayer {
  const marks = screenMarks(scene.viewport, { sizePx: MARK_PX, fragmentShader: FRAGMENT, isOnTop: true });
  const add = (placeM: Vector3): void => marks.add(placeM);
  let ids: readonly number[] | undefined;
  effect(() => {
    ids = scene.session.selection.highlight.value?.ids.value;
  });
  return {
    object: marks.object,
    update(nowMs) {
      if (ids) visitPlaces(scene, ids, nowMs, add);
      return marks.finish();
    },
  };
}

/** Takes the camera to each new highlight, and back to the swarm when it ends. */
export function followHighlight(scene: Scene): void {
  let hasMovedCamera = false;
  scene.session.selection.highlight.subscribe((highlight) => {
    const boxM = new Box3();
    visitPlaces(scene, highlight?.ids.peek() ?? [], performance.now(), (placeM) => boxM.expandByPoint(placeM));
    if (!boxM.isEmpty()) scene.rig.frame(boxM.expandByVector(SURROUNDINGS_M));
    else if (hasMovedCamera) scene.rig.returnToSwarm();
    hasMovedCamera = !boxM.isEmpty();
  });
}

/** A drone that is not on stage is looked for where the plan has it. */
function visitPlaces(scene: Scene, ids: readonly number[], nowMs: number, visit: (placeM: Vector3) => void): void {
  const { picture } = scene.session;
  const ghosts = picture.areGhostsDrawn.peek() ? picture.ghosts : undefined;
  const placeM = new Vector3();
  for (const id of ids) if (scene.swarm.locate(id, nowMs, placeM) || ghosts?.locate(id, nowMs, placeM)) visit(placeM);
}
