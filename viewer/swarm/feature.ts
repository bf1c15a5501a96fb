import { inspect } from "../inspector/selection.ts";
import type { Feature } from "../shell/feature.ts";
import { CLICK_SLACK_PX } from "../stage/stage-view.ts";
import type { Station } from "../station.ts";
import { pickDrone } from "./picking.ts";
import { swarmLayer } from "./swarm-layer.ts";

const REACH_PX = { mouse: 12, touch: 24 };

export const swarm: Feature = {
  layers(station) {
    inspectOnClick(station);
    return [swarmLayer(station)];
  },
};

function inspectOnClick(station: Station): void {
  const { canvas, camera, size } = station.view;
  let press: { x: number; y: number; id: number | undefined } | undefined;
  // The drone is chosen at the press: by the release, a fast one has flown from under the pointer.
  canvas.addEventListener("pointerdown", ({ isPrimary, button, pointerType, clientX: x, clientY: y }) => {
    const { droneScale, showUnlit, colorBy } = station.settings.current.value;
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
    press = isPrimary && button === 0 ? { x, y, id: pickDrone(station.swarm, performance.now(), aim) } : undefined;
  });
  canvas.addEventListener("pointerup", ({ clientX, clientY }) => {
    if (press && Math.hypot(clientX - press.x, clientY - press.y) <= CLICK_SLACK_PX) inspect(station, press.id);
    press = undefined;
  });
}
