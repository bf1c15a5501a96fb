import { computed, effect } from "@preact/signals";
import { Box3, Vector3 } from "three";
import { DynamicGeometry } from "#scene/marks/dynamic-geometry.ts";
import type { Scene } from "#scene/scene.ts";
import { LedPoints } from "#scene/swarm/led-points.ts";
import { TWEENING } from "#scene/swarm/led-shader.ts";
import type { SceneLayer } from "#scene/viewport/viewport.ts";
import { MARK, type ShownSwarm } from "#session/swarm/shown-swarm.ts";
import { idsOver } from "./deviations.ts";

/** A ghost is a little wider than a drone, so that one on its plan sits inside its ring. */
const VERTEX = /* glsl */ `
  ${TWEENING}
  attribute float mark;
  uniform float radiusM;
  uniform float focalLengthPx;
  uniform float pixelRatio;
  uniform float roominess;
  varying float ringPx;
  varying float strength;

  void main() {
    vec4 viewM = tweeningViewM();
    float truePx = radiusM * focalLengthPx / max(-viewM.z, 0.01);
    float room = max(roominess, smoothstep(0.6, 2.5, truePx));
    ringPx = min(truePx, 26.0) * 1.3 + mix(1.5, 5.0, room);
    strength = mix(0.3, 0.62, room);
    gl_Position = mark == ${MARK.hidden}.0 ? vec4(2.0, 2.0, 2.0, 1.0) : projectionMatrix * viewM;
    gl_PointSize = 2.0 * (ringPx + 1.5) * pixelRatio;
  }
`;

/** Hollow, dashed and never in an LED's colour. */
const FRAGMENT = /* glsl */ `
  varying float ringPx;
  varying float strength;

  void main() {
    vec2 atPx = abs(gl_PointCoord * 2.0 - 1.0) * (ringPx + 1.5);
    float ring = clamp(1.15 - abs(length(atPx) - ringPx), 0.0, 1.0);
    float dash = clamp(min(atPx.x, atPx.y) - 0.22 * ringPx + 0.5, 0.0, 1.0);
    gl_FragColor = vec4(vec3(0.78, 0.85, 1.0) * strength * ring * dash, 1.0);
  }
`;

/** Draws the plan as ghosts, and a line to its ghost from each drone that is past the threshold. */
export function ghostLayers(scene: Scene): SceneLayer[] {
  const { ghosts } = scene.session.picture;
  return [ringLayer(scene, ghosts), tetherLayer(scene, ghosts)];
}

function ringLayer(scene: Scene, ghosts: ShownSwarm): SceneLayer {
  const { settings, picture } = scene.session;
  const { viewport, rig } = scene;
  const points = new LedPoints(ghosts, { vertexShader: VERTEX, fragmentShader: FRAGMENT });
  effect(() => points.fit(settings.current.value, viewport.size.value));
  effect(() => {
    points.object.visible = picture.areGhostsDrawn.value;
    viewport.invalidate();
  });
  const ghostBoxM = new Box3();
  rig.alsoFrame((boxM) => {
    if (!points.object.visible) return;
    ghosts.measure(ghostBoxM);
    boxM.union(ghostBoxM);
  });

  let previousMs = 0;
  const update = (nowMs: number): boolean => {
    if (!points.object.visible) return false;
    const isDirty = previousMs < ghosts.restsAtMs || ghosts.changed.tweens || ghosts.changed.marks;
    points.catchUp(nowMs);
    previousMs = nowMs;
    return isDirty;
  };
  return { object: points.object, update };
}

function tetherLayer(scene: Scene, ghosts: ShownSwarm): SceneLayer {
  const { picture } = scene.session;
  const { swarm } = scene;
  const tethers = DynamicGeometry.ofLines(0xffb840, 0.85);
  const strayIds = computed(() =>
    picture.areGhostsDrawn.value && picture.deviations.value ? idsOver(picture.deviations.value) : [],
  );
  // While sync is stopped, keep the last lines.
  let ids: number[] = [];
  effect(() => {
    if (!picture.isFrozen.value || !picture.areGhostsDrawn.value) ids = strayIds.value;
  });
  const droneM = new Vector3();
  const ghostM = new Vector3();
  const update = (nowMs: number): boolean => {
    for (const id of ids) {
      if (!swarm.locate(id, nowMs, droneM) || !ghosts.locate(id, nowMs, ghostM)) continue;
      tethers.add(droneM);
      tethers.add(ghostM);
    }
    return tethers.finish();
  };
  return { object: tethers.object, update };
}
