import { computed, effect, type Signal } from "@preact/signals";
import type { Object3D } from "three";
import { PYRO, pathsOfShow, pyroPlan } from "#scene/pyro/pyro-plan.ts";
import { Sparks } from "#scene/pyro/sparks.ts";
import type { Scene } from "#scene/scene.ts";
import type { SceneLayer } from "#scene/viewport/viewport.ts";
import { stagingOf } from "#session/staging/staging.ts";
import { isFlownByAircraft } from "./observed.ts";

/**
 * Draws the staged show's pyro in `parent`. Nobody reports what really burns, so beside drones that are observed it is
 * one of the crew's marks: schematic, named by `note`, and in no clean picture.
 */
export function stagedSparks(
  { session, scenery, viewport, rig }: Scene,
  parent: Object3D,
  note: Signal<"planned" | Sparks["trouble"]>,
): SceneLayer {
  const { link, picture, settings } = session;
  const staging = stagingOf(session);
  const effects = staging.part(PYRO);
  const sparks = new Sparks(scenery.obstacles);
  parent.add(Object.assign(sparks.mesh.object, { renderOrder: parent.renderOrder }));

  const plan = computed(() => {
    const [show, motion] = [staging.show.peek(), staging.motion.value];
    if (!effects.value?.length || !show || !motion) return undefined;
    const pathsOf = show === "demo" ? staging.demo.value?.pathsOf : pathsOfShow(link.stage, show);
    return pathsOf && pyroPlan(effects.value, motion, pathsOf);
  });
  const isObserved = computed(() => {
    const transport = link.transport.value;
    return isFlownByAircraft({
      showsPlan: link.showsPlan.value,
      isRecorded: picture.isPast.value || !!transport?.planShowId,
      isCompared: transport?.mode === "compare",
      modes: picture.sampleFrame()?.feeds.map(({ mode }) => mode) ?? [],
    });
  });
  let hasMarks = true;
  const applyMarks = (): void => {
    sparks.mesh.isSchematic = isObserved.value;
    parent.visible = hasMarks || !isObserved.value;
    viewport.invalidate();
  };
  effect(applyMarks);
  rig.alsoFrame((boxM) => isObserved.peek() || sparks.widen(boxM));
  effect(() => sparks.setPlan(plan.value));

  return {
    showMarks(areShown) {
      hasMarks = areShown;
      applyMarks();
    },
    update() {
      const isDrawn = plan.peek() && parent.visible && settings.current.peek().showPyro;
      const timeS = isDrawn ? staging.timeS() : undefined;
      const hasChanged = sparks.update(timeS);
      note.value = timeS !== undefined && isObserved.peek() ? "planned" : sparks.trouble;
      return hasChanged;
    },
  };
}
