import { effect } from "@preact/signals";
import { screenMarks } from "#scene/marks/screen-marks.ts";
import type { Scene } from "#scene/scene.ts";
import type { SceneLayer } from "#scene/viewport/viewport.ts";
import { sceneFromStage } from "#session/swarm/scene-frame.ts";

const MARK_PX = 30;

/** A red triangle around a dot. */
const FRAGMENT = /* glsl */ `
  void main() {
    vec2 at = gl_PointCoord * 2.0 - 1.0;
    float fromEdge = abs(max(abs(at.x) * 0.866 - at.y * 0.5, at.y) - 0.42);
    float cover = 1.0 - smoothstep(0.04, 0.09, min(fromEdge, length(at) - 0.08));
    gl_FragColor = vec4(1.0, 0.3, 0.3, cover);
  }
`;

/**
 * Marks the true positions of real aircraft whose ids a backend drives. It changes with the roster, not with frames.
 */
export function shadowedLayer({ session: { picture }, viewport }: Scene): SceneLayer {
  const marks = screenMarks(viewport, { sizePx: MARK_PX, fragmentShader: FRAGMENT });
  const point = { x: 0, y: 0, z: 0 };
  effect(() => {
    const cm = picture.roster.value.shadowedPositionsCm;
    for (let at = 0; at < cm.length; at += 3) {
      if (!Number.isNaN(cm[at])) marks.add(sceneFromStage(cm[at], cm[at + 1], cm[at + 2], point));
    }
    if (marks.finish()) viewport.invalidate();
  });
  return { object: marks.object, update: () => false };
}
