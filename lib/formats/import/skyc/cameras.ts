// A Skybrush show's cameras. Each stands still, and looks along its own -Z with +Y up, in the show's axes.

import { z } from "zod";
import { type CameraTrack, cameraTrack } from "#contract/api/camera-schemas.ts";
import { fittedName } from "#contract/api/fitted-name.ts";
import { CAMERA_LIMITS } from "#contract/limits/camera-limits.ts";
import { skycMessages } from "#contract/messages/skyc-import.ts";
import { CM_PER_M } from "#core/geo/units.ts";
import { rollDegOf } from "#model/cameras/camera-keys.ts";
import type { ShowBuilder } from "../show-builder/show-format.ts";
import type { JsonNode } from "./json-node.ts";

/** The file gives a direction and no target, so the target is put this far along it. */
const RANGE_M = 100;
/** No sensor is stated. This is Blender's 36 mm width, at 16:9. */
const SENSOR_HEIGHT_MM = 20.25;

const fileCamera = z.object({
  name: z.union([z.string(), z.number().transform(String)]).nullish(),
  position: z.tuple([z.number(), z.number(), z.number()]).nullish(),
  /** w, x, y, z. */
  orientation: z.tuple([z.number(), z.number(), z.number(), z.number()]).nullish(),
  focalLength: z.number().positive().nullish(),
  default: z.boolean().nullish(),
});

/** Undefined if there are none. A faulty camera is named in a warning, and costs only itself. */
export async function readCameras(list: JsonNode, warn: ShowBuilder["warn"]): Promise<CameraTrack | undefined> {
  const cameras: CameraTrack["cameras"] = [];
  const { length } = list.list();
  if (length > CAMERA_LIMITS.cameras) warn(skycMessages.skycTooManyCameras({ most: CAMERA_LIMITS.cameras }));
  for (let index = 0; index < Math.min(length, CAMERA_LIMITS.cameras); index++) {
    const given = fileCamera.safeParse((await list.at(index)).value).data;
    const name = fittedName(given?.name ?? undefined, warn) ?? `Camera ${index + 1}`;
    // By name where it can be, so that cuts keep to a camera when the next version lists them in another order.
    const id = cameras.some((camera) => camera.id === name) ? `file-${index + 1}` : name;
    const camera = given && {
      id,
      name,
      keys: [keyOf(given)],
      isFromFile: true,
      ...(given.default && { isDefault: true }),
    };
    const read = camera && cameraTrack.safeParse({ cameras: [camera] }).data;
    if (read && !cameras.some((other) => other.id === id)) cameras.push(...read.cameras);
    else warn(skycMessages.skycBadCamera({ number: index + 1 }));
  }
  return cameras.length > 0 ? { cameras, cuts: [] } : undefined;
}

function keyOf({ position, orientation, focalLength }: z.infer<typeof fileCamera>): object {
  const quaternion = orientation ?? [1, 0, 0, 0];
  // Studio rounds it to three decimals.
  const [w, x, y, z] = quaternion.map((part) => part / Math.hypot(...quaternion));
  const ahead = [-2 * (x * z + w * y), -2 * (y * z - w * x), 2 * (x * x + y * y) - 1];
  const up = [2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)];
  const eyeM = position ?? [0, 0, 0];
  const aimed = { positionCm: placeCm(eyeM), targetCm: placeCm(eyeM.map((atM, axis) => atM + ahead[axis] * RANGE_M)) };
  const fovDeg = Math.round((36_000 * Math.atan(SENSOR_HEIGHT_MM / 2 / (focalLength ?? 23))) / Math.PI) / 100;
  return {
    ...aimed,
    fovDeg: Math.min(Math.max(fovDeg, CAMERA_LIMITS.fovDeg.min), CAMERA_LIMITS.fovDeg.max),
    rollDeg: rollDegOf(aimed, { x: up[0], y: -up[1], z: up[2] }),
  };
}

/** The file's y points left, and ours right. */
function placeCm(fileM: number[]): { x: number; y: number; z: number } {
  const [x, y, z] = fileM.map((atM) => Math.round(atM * CM_PER_M) + 0);
  return { x, y: 0 - y, z };
}
