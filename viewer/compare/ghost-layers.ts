import { computed, effect } from "@preact/signals";
import { Box3, Vector3 } from "three";
import type { StageLayer } from "../stage/stage-view.ts";
import type { Station } from "../station.ts";
import { LedPoints } from "../swarm/led-points.ts";
import type { ShownSwarm } from "../swarm/shown-swarm.ts";
import { Sketch } from "../swarm/sketch.ts";
import { idsOver } from "./deviations.ts";
import { GHOST_SHADERS } from "./ghost-shader.ts";
import { planOf } from "./plan.ts";

/** The plan as ghosts, and a tether from each drone past the threshold to its ghost. */
export function ghostLayers(station: Station): StageLayer[] {
  const ghosts = station.link.stage.inboxes.plan.swarm;
  return [ringLayer(station, ghosts), tetherLayer(station, ghosts)];
}

function ringLayer(station: Station, ghosts: ShownSwarm): StageLayer {
  const { view, settings, director } = station;
  const plan = planOf(station);
  const points = new LedPoints(ghosts, GHOST_SHADERS);
  effect(() => points.fit(settings.current.value, view.size.value));
  effect(() => {
    points.object.visible = plan.isDrawn.value;
    view.invalidate();
  });
  const ghostBoxM = new Box3();
  director.alsoFrame((boxM) => {
    if (!points.object.visible) return;
    ghosts.measure(ghostBoxM);
    boxM.union(ghostBoxM);
  });

  let previousMs = 0;
  const update = (nowMs: number): boolean => {
    if (!points.object.visible) return false;
    const isDirty = previousMs < ghosts.restsAtMs || ghosts.changed.glides || ghosts.changed.marks;
    points.catchUp(nowMs);
    previousMs = nowMs;
    return isDirty;
  };
  return { object: points.object, update };
}

function tetherLayer(station: Station, ghosts: ShownSwarm): StageLayer {
  const { link, swarm } = station;
  const plan = planOf(station);
  const tethers = Sketch.ofLines(0xffb840, 0.85);
  const strayIds = computed(() => (plan.isDrawn.value && plan.deviations.value ? idsOver(plan.deviations.value) : []));
  // A frozen picture keeps the tethers that it had.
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
