import { computed, effect } from "@preact/signals";
import { Box3, Vector3 } from "three";
import { DynamicGeometry } from "#scene/marks/dynamic-geometry.ts";
import type { Scene } from "#scene/scene.ts";
import { LedPoints } from "#scene/swarm/led-points.ts";
import type { SceneLayer } from "#scene/viewport/viewport.ts";
import type { ShownSwarm } from "#session/swarm/shown-swarm.ts";
import { idsOver } from "./deviations.ts";
import { GHOST_SHADERS } from "./ghost-shader.ts";

/** Draws the plan as ghosts, and a line to its ghost from each drone that is past the threshold. */
export function ghostLayers(scene: Scene): SceneLayer[] {
  const ghosts = scene.session.link.stage.receivers.plan.swarm;
  return [ringLayer(scene, ghosts), tetherLayer(scene, ghosts)];
}

function ringLayer(scene: Scene, ghosts: ShownSwarm): SceneLayer {
  const { settings } = scene.session;
  const { viewport, rig } = scene;
  const plan = scene.session.plan;
  const points = new LedPoints(ghosts, GHOST_SHADERS);
  effect(() => points.fit(settings.current.value, viewport.size.value));
  effect(() => {
    points.object.visible = plan.isDrawn.value;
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
  const { link } = scene.session;
  const { swarm } = scene;
  const plan = scene.session.plan;
  const tethers = DynamicGeometry.ofLines(0xffb840, 0.85);
  const strayIds = computed(() => (plan.isDrawn.value && plan.deviations.value ? idsOver(plan.deviations.value) : []));
  // While sync is stopped, keep the last lines.
  let ids: number[] = [];
  effect(() => {
    if (link.syncing.value || !plan.isDrawn.value) ids = strayIds.value;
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
