// Changes to a camera track. Each leaves it valid and in order.
import type { CameraKey, CameraTrack, Cut, ShowCamera } from "#contract/api/camera-schemas.ts";

export type Edit = (track: CameraTrack) => CameraTrack;

/** Puts an item in the place of the one at `formerS`, or with no item removes that. One at its own time is replaced too. */
function replaced<Item extends { timeS: number }>(items: Item[], formerS: number, item: Item | undefined): Item[] {
  const others = items.filter(({ timeS }) => timeS !== formerS && timeS !== item?.timeS);
  return item ? [...others, item].sort((a, b) => a.timeS - b.timeS) : others;
}

export function withCut(formerS: number, cut: Cut | undefined): Edit {
  return (track) => ({ ...track, cuts: replaced(track.cuts, formerS, cut) });
}

/** A camera's only key stays. */
export function withKey(cameraId: string, formerS: number, key: CameraKey | undefined): Edit {
  return (track) => ({
    ...track,
    cameras: track.cameras.map((camera) => {
      if (camera.id !== cameraId || camera.kind !== "keyed") return camera;
      const keys = replaced(camera.keys, formerS, key);
      return keys.length > 0 ? { ...camera, keys } : camera;
    }),
  });
}

/** Adds it, or replaces the one with its id. */
export function withCamera(camera: ShowCamera): Edit {
  return ({ cameras, cuts }) => {
    const index = cameras.findIndex(({ id }) => id === camera.id);
    return { cameras: index < 0 ? [...cameras, camera] : cameras.with(index, camera), cuts };
  };
}

/** Its cuts go with it. */
export function withoutCamera(cameraId: string): Edit {
  return ({ cameras, cuts }) => ({
    cameras: cameras.filter(({ id }) => id !== cameraId),
    cuts: cuts.filter((cut) => cut.cameraId !== cameraId),
  });
}

export function unusedCameraId({ cameras }: CameraTrack): string {
  let number = cameras.length + 1;
  while (cameras.some(({ id }) => id === `${number}`)) number++;
  return `${number}`;
}
