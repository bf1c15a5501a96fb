// A show's camera track as a whole: how it follows the show's ids, times and versions.
import type { CameraKey, CameraTrack, ShowCamera } from "#contract/api/camera-schemas.ts";
import { CAMERA_LIMITS } from "#contract/limits/camera-limits.ts";
import { formatIdRanges, parseIdRanges } from "#core/drones/id-ranges.ts";
import type { Conversion } from "../shows/conversion.ts";
import { type Motion, movePolygon, movesNothing } from "../shows/placement.ts";
import { aimOf } from "./camera-keys.ts";

export const NO_TRACK: CameraTrack = { cameras: [], cuts: [] };

/** A camera that is left with none of its drones goes, and so do the cuts to it. */
export function convertedTrack(track: CameraTrack, conversion: Conversion): CameraTrack {
  const cameras = track.cameras.flatMap((camera) => convertedCamera(camera, conversion) ?? []);
  const cuts = track.cuts.filter(({ cameraId }) => cameras.some(({ id }) => id === cameraId));
  return { cameras, cuts: retimed(cuts, conversion) };
}

function convertedCamera(camera: ShowCamera, conversion: Conversion): ShowCamera | undefined {
  const { droneIdOf, motion } = conversion;
  if (camera.kind === "keyed") {
    const keys = retimed(camera.keys, conversion);
    return { ...camera, keys: (keys.length > 0 ? keys : camera.keys.slice(0, 1)).map((key) => movedKey(key, motion)) };
  }
  const ids = droneIdsOf(camera).flatMap((id) => droneIdOf(id) ?? []);
  if (camera.kind === "drone") return ids.length > 0 ? { ...camera, droneId: ids[0] } : undefined;
  if (!camera.subject) return camera;
  return ids.length > 0 ? { ...camera, subject: formatIdRanges(ids) } : undefined;
}

/** The drones that it names. */
export function droneIdsOf(camera: ShowCamera): number[] {
  if (camera.kind === "keyed") return [];
  return camera.kind === "drone" ? [camera.droneId] : [...parseIdRanges(camera.subject ?? "")];
}

/** Of several that come to one time, the last stays. */
function retimed<Item extends { timeS: number }>(items: Item[], { timeOf }: Conversion): Item[] {
  const byTime = new Map<number, Item>();
  for (const item of items) {
    const timeS = timeOf(item.timeS);
    if (timeS !== undefined) byTime.set(timeS, { ...item, timeS });
  }
  return [...byTime.values()].sort((a, b) => a.timeS - b.timeS);
}

function movedKey(key: CameraKey, motion: Motion): CameraKey {
  if (movesNothing(motion)) return key;
  const [positionCm, targetCm] = [key.positionCm, key.targetCm].map((place) => ({
    ...movePolygon([place], motion)[0],
    z: place.z + motion.shiftCm[2],
  }));
  // Straight up or down, only the roll can turn the picture.
  const rollDeg = (key.rollDeg - Math.trunc(aimOf(key).pitch / 90) * motion.turnDeg) % 360;
  return { ...key, positionCm, targetCm, rollDeg };
}

export function trackOfFile({ cameras }: CameraTrack): CameraTrack {
  return { cameras: cameras.filter(({ isFromFile }) => isFromFile), cuts: [] };
}

/** The new file's cameras replace the old file's. The user's own stay, as do the cuts and every camera that they use. */
export function trackWithFile(kept = NO_TRACK, brought = NO_TRACK): CameraTrack {
  const stayed = kept.cameras.flatMap((camera) => {
    if (!camera.isFromFile) return camera;
    const isUsed = kept.cuts.some(({ cameraId }) => cameraId === camera.id);
    return brought.cameras.find(({ id }) => id === camera.id) ?? (isUsed ? camera : []);
  });
  const fresh = brought.cameras.filter((camera) => !stayed.some(({ id }) => id === camera.id));
  const cameras = [...stayed, ...fresh].slice(0, CAMERA_LIMITS.cameras);
  const cuts = kept.cuts.length > 0 ? kept.cuts : brought.cuts;
  return { cameras, cuts: cuts.filter(({ cameraId }) => cameras.some(({ id }) => id === cameraId)) };
}
