import { effect } from "@preact/signals";
import { instancedSwarm } from "#scene/airframes/instanced-swarm.ts";
import type { Feature } from "#scene/feature.ts";
import type { Scene } from "#scene/scene.ts";
import { free } from "#scene/scenery/free.ts";
import { pickDrone } from "#scene/swarm/picking.ts";
import { CLICK_SLACK_PX } from "#scene/viewport/viewport.ts";
import { swarmLayer } from "./swarm-layer.ts";

const REACH_PX = { mouse: 12, touch: 24 };

export const swarm: Feature = ({ scene }) => ({
  layers: [swarmLayer(scene)],
  start() {
    inspectOnClick(scene);
    drawAirframes(scene);
  },
});

function inspectOnClick(scene: Scene): void {
  const { canvas, camera, size } = scene.viewport;
  let press: { x: number; y: number; id: number | undefined } | undefined;
  // Pick at pointerdown: by pointerup, a fast drone has moved away.
  canvas.addEventListener("pointerdown", ({ isPrimary, button, pointerType, clientX: x, clientY: y }) => {
    const { droneScale, showUnlit, colorBy } = scene.session.settings.current.value;
    const reachPx = pointerType === "touch" ? REACH_PX.touch : REACH_PX.mouse;
    const aim = {
      camera,
      ...size.value,
      x,
      y,
      reachPx,
      radiusM: droneScale / 100 / 2,
      showUnlit: showUnlit || colorBy !== "led",
    };
    press = isPrimary && button === 0 ? { x, y, id: pickDrone(scene.swarm, performance.now(), aim) } : undefined;
  });
  canvas.addEventListener("pointerup", ({ clientX, clientY }) => {
    if (press && Math.hypot(clientX - press.x, clientY - press.y) <= CLICK_SLACK_PX)
      scene.session.selection.inspect(press.id);
    press = undefined;
  });
}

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
