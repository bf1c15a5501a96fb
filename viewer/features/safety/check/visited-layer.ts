import { effect } from "@preact/signals";
import { screenMarks } from "#scene/marks/screen-marks.ts";
import type { Scene } from "#scene/scene.ts";
import type { SceneLayer } from "#scene/viewport/viewport.ts";
import { checkerOf } from "./checker.ts";

const MARK_PX = 52;

/** The four corners of a frame. */
const FRAGMENT = /* glsl */ `
  void main() {
    vec2 at = abs(gl_PointCoord * 2.0 - 1.0);
    float cover = (1.0 - smoothstep(0.025, 0.06, abs(max(at.x, at.y) - 0.9))) * step(0.5, min(at.x, at.y));
    gl_FragColor = vec4(1.0, 1.0, 1.0, cover);
  }
`;

/** Marks the drones of the selected finding, while the Check panel is open and its show drives them. */
export function visitedLayer(scene: Scene): SceneLayer {
  const { link, review } = scene.session;
  const { swarm, viewport } = scene;
  const marks = screenMarks(viewport, { sizePx: MARK_PX, fragmentShader: FRAGMENT });

  let ids: number[] = [];
  effect(() => {
    const visited = checkerOf(scene.session).visited.value;
    const transport = visited && scene.session.layout.shows("check") ? link.transport.value : undefined;
    const isOnStage = visited && transport?.showId === visited.showId && transport.mode === "drive";
    const flight = review.flight.value;
    const isShown = flight ? transport && flight.id === visited?.showId : isOnStage && transport.state !== "stopped";
    ids = visited && isShown ? visited.moment.droneIds : [];
  });

  const point = { x: 0, y: 0, z: 0 };
  const update = (nowMs: number): boolean => {
    for (const id of ids) if (swarm.locate(id, nowMs, point)) marks.add(point);
    return marks.finish();
  };
  return { object: marks.object, update };
}
