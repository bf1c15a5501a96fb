import { effect } from "@preact/signals";
import { instancedSwarm } from "#scene/airframes/instanced-swarm.ts";
import type { Feature } from "#scene/feature.ts";
import { droneUnder, onClicked } from "#scene/pointer.ts";
import type { Scene } from "#scene/scene.ts";
import { free } from "#scene/scenery/object-tree.ts";
import { swarmLayer } from "./swarm-layer.ts";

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
function drawAirframes({ airframe, leds, viewport }: Scene): void {
  effect(() => {
    if (!airframe.drawn.value) return undefined;
    const mesh = instancedSwarm(airframe.drawn.value, leds.uniforms);
    leds.drawAs(mesh);
    viewport.invalidate();
    return () => {
      leds.drawAs(undefined);
      free(mesh);
      viewport.invalidate();
    };
  });
}
