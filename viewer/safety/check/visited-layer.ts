import { effect } from "@preact/signals";
import { BufferAttribute, BufferGeometry, DynamicDrawUsage, Points, ShaderMaterial } from "three";
import { FINDING_CAPS } from "../../../lib/safety/limits.ts";
import type { StageLayer } from "../../stage/stage-view.ts";
import type { Station } from "../../station.ts";
import { showsSafety } from "../place.ts";
import { checkerOf } from "./checker.ts";

const MARK_PX = 52;

const VERTEX = /* glsl */ `
  uniform float sizePx;
  void main() {
    gl_Position = projectionMatrix * viewMatrix * vec4(position, 1.0);
    gl_PointSize = sizePx;
  }
`;

/** The four corners of a frame. */
const FRAGMENT = /* glsl */ `
  void main() {
    vec2 at = abs(gl_PointCoord * 2.0 - 1.0);
    float cover = (1.0 - smoothstep(0.025, 0.06, abs(max(at.x, at.y) - 0.9))) * step(0.5, min(at.x, at.y));
    gl_FragColor = vec4(1.0, 1.0, 1.0, cover);
  }
`;

/** Frames the drones of the moment last gone to, while the result is in sight and its show drives them. */
export function visitedLayer(station: Station): StageLayer {
  const { link, swarm, view } = station;
  const uniforms = { sizePx: { value: MARK_PX } };
  const positions = new BufferAttribute(new Float32Array(FINDING_CAPS.droneIds * 3), 3).setUsage(DynamicDrawUsage);
  const object = new Points(
    new BufferGeometry().setAttribute("position", positions),
    new ShaderMaterial({
      uniforms,
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      transparent: true,
      depthWrite: false,
    }),
  );
  object.frustumCulled = false;
  object.visible = false;
  let ids: number[] = [];
  effect(() => {
    const visited = checkerOf(station).visited.value;
    const transport = visited && showsSafety(station, "check") ? link.transport.value : undefined;
    const isOnStage = visited && transport?.showId === visited.showId && transport.mode === "drive";
    ids = isOnStage && transport.state !== "stopped" ? visited.moment.droneIds.slice(0, positions.count) : [];
    uniforms.sizePx.value = MARK_PX * view.size.value.pixelRatio;
  });

  const point = { x: 0, y: 0, z: 0 };
  let drawnCount = 0;
  let drawnIds = ids;
  // A drone that moves has the picture drawn again anyway.
  const update = (nowMs: number): boolean => {
    let count = 0;
    for (const id of ids) {
      const slot = swarm.slotOf(id);
      if (slot < 0) continue;
      swarm.positionAt(slot, nowMs, point);
      positions.setXYZ(count++, point.x, point.y, point.z);
    }
    const hasChanged = count !== drawnCount || (count > 0 && ids !== drawnIds);
    drawnCount = count;
    drawnIds = ids;
    object.geometry.setDrawRange(0, count);
    object.visible = positions.needsUpdate = count > 0;
    return hasChanged;
  };
  return { object, update };
}
