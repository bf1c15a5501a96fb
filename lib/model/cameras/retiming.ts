// Cuts and camera keys keep their place in the flight when all of it is moved or stretched in time.
import { z } from "zod";
import type { CameraTrack } from "#contract/api/camera-schemas.ts";

/** Of a key of that camera, or with none of a cut. */
export const trackMove = z.object({ cameraId: z.string().nullable(), fromS: z.number(), toS: z.number() });
export type TrackMove = z.infer<typeof trackMove>;

export function movesOf({ cameras, cuts }: CameraTrack, timeOf: (timeS: number) => number): TrackMove[] {
  const of = (cameraId: string | null, items: { timeS: number }[]): TrackMove[] =>
    items
      .map(({ timeS }) => ({ cameraId, fromS: timeS, toS: timeOf(timeS) }))
      .filter(({ fromS, toS }) => fromS !== toS);
  return [
    ...of(null, cuts),
    ...cameras.flatMap((camera) => (camera.kind === "keyed" ? of(camera.id, camera.keys) : [])),
  ];
}

/** Nothing is lost: an item that would land on another is put a millisecond after it. `done` are the moves as made. */
export function movedTrack(track: CameraTrack, moves: TrackMove[]): { track: CameraTrack; done: TrackMove[] } {
  const done: TrackMove[] = [];
  const moved = <Item extends { timeS: number }>(cameraId: string | null, items: Item[]): Item[] => {
    const wantedS = new Map(moves.filter((move) => move.cameraId === cameraId).map(({ fromS, toS }) => [fromS, toS]));
    const takenS = new Set(items.map(({ timeS }) => timeS).filter((timeS) => !wantedS.has(timeS)));
    const placed = items.map((item) => {
      let toS = wantedS.get(item.timeS);
      if (toS === undefined) return item;
      while (takenS.has(toS)) toS = Number((toS + 0.001).toFixed(3));
      takenS.add(toS);
      done.push({ cameraId, fromS: item.timeS, toS });
      return { ...item, timeS: toS };
    });
    return placed.sort((a, b) => a.timeS - b.timeS);
  };
  const cameras = track.cameras.map((camera) =>
    camera.kind === "keyed" ? { ...camera, keys: moved(camera.id, camera.keys) } : camera,
  );
  return { track: { cameras, cuts: moved(null, track.cuts) }, done };
}
