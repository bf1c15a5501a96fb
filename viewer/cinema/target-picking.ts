import { droneRadiusM } from "../settings/settings.ts";
import { surfaceUnder } from "../stage/pointing.ts";
import { CLICK_SLACK_PX } from "../stage/stage-view.ts";
import type { Station } from "../station.ts";
import { pickDrone } from "../swarm/picking.ts";
import { venueOf } from "../venue/venue-state.ts";
import type { Target } from "./target.ts";

const MIDDLE_BUTTON = 1;
const REACH_PX = 20;

/** A middle drag still zooms. The target is chosen at the press, before a moving picture has slid away. */
export function onTargetClicked(station: Station, lock: (target: Target) => void): void {
  const { canvas } = station.view;
  let press: { x: number; y: number; target: Target | undefined } | undefined;
  canvas.addEventListener("pointerdown", (event) => {
    const { button, clientX: x, clientY: y } = event;
    press = button === MIDDLE_BUTTON ? { x, y, target: targetAt(station, event) } : undefined;
  });
  canvas.addEventListener("pointerup", ({ clientX, clientY }) => {
    if (press?.target && Math.hypot(clientX - press.x, clientY - press.y) <= CLICK_SLACK_PX) lock(press.target);
    press = undefined;
  });
}

/** A drone, else a point of interest, else the venue or the ground. The sky is no target. */
function targetAt(station: Station, pointer: MouseEvent): Target | undefined {
  const { clientX: x, clientY: y } = pointer;
  const { camera, size } = station.view;
  const { width, height } = size.peek();
  const settings = station.settings.current.peek();
  // A colour scheme draws the dark drones too.
  const showUnlit = settings.showUnlit || settings.colorBy !== "led";
  const aim = { camera, width, height, x, y, reachPx: REACH_PX, radiusM: droneRadiusM(settings), showUnlit };
  const id = pickDrone(station.swarm, performance.now(), aim);
  if (id !== undefined) return { id };

  const { points, obstacles } = venueOf(station);
  const point = points.peek().find(({ positionM }) => {
    const seen = positionM.clone().project(camera);
    return seen.z < 1 && Math.hypot(((1 + seen.x) * width) / 2 - x, ((1 - seen.y) * height) / 2 - y) <= REACH_PX;
  });
  if (point) return { point: point.name };

  const positionCm = surfaceUnder(pointer, station.view, obstacles);
  return positionCm && { positionCm };
}
