import { screenMarks } from "#scene/marks/screen-marks.ts";
import type { Scene } from "#scene/scene.ts";
import type { SceneLayer } from "#scene/viewport/viewport.ts";
import { liveDirectorOf } from "./live-director.ts";

const MARK_PX = 40;

const FRAGMENT = /* glsl */ `
  void main() {
    vec2 offsetPx = abs(gl_PointCoord - 0.5) * ${MARK_PX}.0;
    float distancePx = length(offsetPx);
    float ring = 1.3 - abs(distancePx - 12.0);
    float ticks = (1.3 - min(offsetPx.x, offsetPx.y)) * step(7.0, distancePx);
    gl_FragColor = vec4(0.36, 0.82, 1.0, 0.9 * clamp(max(ring, ticks), 0.0, 1.0));
  }
`;

/** A reticle on the locked target: at night, a waypoint or a place on the ground is otherwise invisible. */
export function targetLayer(scene: Scene): SceneLayer {
  const liveDirector = liveDirectorOf(scene);
  const marks = screenMarks(scene.viewport, { sizePx: MARK_PX, fragmentShader: FRAGMENT, isOnTop: true });
  const update = (): boolean => {
    const { director, trouble } = liveDirector;
    if (director?.shot === "targetLock" && director.target && !trouble.peek()) marks.add(director.target.positionM);
    return marks.finish();
  };
  return { object: marks.object, update };
}
