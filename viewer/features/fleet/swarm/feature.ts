import { effect } from "@preact/signals";
import { instancedSwarm } from "#scene/airframes/instanced-swarm.ts";
import { readingsOf } from "#scene/coloring/coloring.ts";
import type { Feature } from "#scene/feature.ts";
import { droneUnder, onClicked } from "#scene/pointer.ts";
import type { Scene } from "#scene/scene.ts";
import { free } from "#scene/scenery/object-tree.ts";
import type { SceneLayer } from "#scene/viewport/viewport.ts";
import type { LiveAttitudes } from "./live-attitudes.ts";

const REACH_PX = { mouse: 12, touch: 24 };

export const swarm: Feature = ({ session, scene }) => ({
  layers: [swarmLayer(scene)],
  start() {
    const pick = (press: PointerEvent): number | undefined =>
      droneUnder(scene, press, press.pointerType === "touch" ? REACH_PX.touch : REACH_PX.mouse);
    onClicked(scene, 0, pick, (id) => session.selection.inspect(id));
    drawAirframes(scene);
  },
});

/** Draws the swarm as meshes while an airframe is chosen. */
export function drawAirframes(scene: Scene): void {
  const { airframe, leds, viewport } = scene;
  let attitudes: Promise<LiveAttitudes> | undefined;
  effect(() => {
    if (!airframe.drawn.value) return undefined;
    const mesh = instancedSwarm(airframe.drawn.value, leds.uniforms);
    attitudes ??= import("./live-attitudes.ts").then(({ LiveAttitudes }) => new LiveAttitudes(scene));
    void attitudes.then((live) => live.turn(mesh));
    leds.drawAs(mesh);
    viewport.invalidate();
    return () => {
      void attitudes?.then((live) => live.turn(undefined));
      leds.drawAs(undefined);
      free(mesh);
      viewport.invalidate();
    };
  });
}

/** The swarm, coloured and marked as this station asks. */
function swarmLayer(scene: Scene): SceneLayer {
  const { link, picture, settings, selection } = scene.session;
  const { swarm, coloring, viewport } = scene;
  const points = scene.leds;
  const { object, uniforms } = points;

  /** The tick at which the drones were last sorted into bands. */
  let tintedAtTick = -1;
  effect(() => {
    const current = settings.current.value;
    points.codeWith(current.colorBy === "led" ? undefined : coloring.tints);
    tintedAtTick = -1;
    points.fit(current, viewport.size.value);
    viewport.invalidate();
  });

  let previousMs = 0;
  const update = (nowMs: number): boolean => {
    const { changed } = swarm;
    const { colorBy } = settings.current.peek();
    if (colorBy !== "led") {
      // `changed.marks` is also set when slots change.
      const isDue = changed.marks || tintedAtTick !== link.tick.peek();
      changed.colors = isDue && (coloring.paint(colorBy, swarm, readingsOf(picture)) || tintedAtTick < 0);
      tintedAtTick = link.tick.peek();
    }
    const id = selection.id.peek();
    const selectedSlot = id === undefined ? -1 : swarm.slotOf(id);
    const isTweening = previousMs < swarm.restsAtMs;
    const looksDifferent = changed.colors || changed.marks || selectedSlot !== uniforms.selectedSlot.value;
    const isDirty = isTweening || changed.tweens || looksDifferent;
    points.catchUp(nowMs);
    uniforms.selectedSlot.value = selectedSlot;
    previousMs = nowMs;
    return isDirty;
  };
  return { object, update, isForAudience: true, showMarks: (areShown) => points.showMarks(areShown) };
}
