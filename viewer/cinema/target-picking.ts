import { Raycaster, Vector2, Vector3 } from "three";
import { CLICK_SLACK_PX } from "../stage/stage-view.ts";
import type { Station } from "../station.ts";
import { pickDrone } from "../swarm/picking.ts";
import { venueOf } from "../venue/venue-state.ts";
import { type Target, targetAtPlace } from "./target.ts";

const MIDDLE_BUTTON = 1;
const REACH_PX = 20;
const FARTHEST_M = 20_000;

/** A middle drag still zooms. The target is chosen at the press, before a moving picture has slid away. */
export function onTargetClicked(station: Station, lock: (target: Target) => void): void {
  const { canvas } = station.view;
  let press: { x: number; y: number; target: Target | undefined } | undefined;
  canvas.addEventListener("pointerdown", ({ button, clientX: x, clientY: y }) => {
    press = button === MIDDLE_BUTTON ? { x, y, target: targetAt(station, x, y) } : undefined;
  });
  canvas.addEventListener("pointerup", ({ clientX, clientY }) => {
    if (press?.target && Math.hypot(clientX - press.x, clientY - press.y) <= CLICK_SLACK_PX) lock(press.target);
    press = undefined;
  });
}

/** A drone, else a point of interest, else the venue or the ground. The sky is no target. */
function targetAt(station: Station, x: number, y: number): Target | undefined {
  const { camera, size } = station.view;
  const { width, height } = size.peek();
  const { droneScale, showUnlit } = station.settings.current.peek();
  const aim = { camera, width, height, x, y, reachPx: REACH_PX, radiusM: droneScale / 100 / 2, showUnlit };
  const id = pickDrone(station.swarm, performance.now(), aim);
  if (id !== undefined) return { id };

  const { points, obstacles } = venueOf(station);
  const point = points.peek().find(({ positionM }) => {
    const seen = positionM.clone().project(camera);
    return seen.z < 1 && Math.hypot(((1 + seen.x) * width) / 2 - x, ((1 - seen.y) * height) / 2 - y) <= REACH_PX;
  });
  if (point) return { point: point.name };

  const caster = new Raycaster();
  caster.setFromCamera(new Vector2((2 * x) / width - 1, 1 - (2 * y) / height), camera);
  const { ray } = caster;
  const share = obstacles.firstHit(ray.origin, ray.at(FARTHEST_M, new Vector3()));
  const distanceM = share === undefined ? -ray.origin.y / ray.direction.y : share * FARTHEST_M;
  if (!(distanceM > 0 && distanceM <= FARTHEST_M)) return undefined;
  return targetAtPlace(ray.at(distanceM, new Vector3()));
}
