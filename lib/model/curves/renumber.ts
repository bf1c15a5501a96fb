import { libraryMessages } from "#contract/messages/library.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { CurveShow } from "./section-pack.ts";

/** Both 0 for a show without drones. */
export function idRangeOf({ tracks }: CurveShow): { firstId: number; lastId: number } {
  let [firstId, lastId] = [MAX_DRONES, 0];
  for (const { sections } of tracks) {
    for (const { droneId } of sections) {
      firstId = Math.min(firstId, droneId);
      lastId = Math.max(lastId, droneId);
    }
  }
  return { firstId: Math.min(firstId, lastId), lastId };
}

/** Adds `shift` to every id, so that the lowest is `firstId`. Throws a 400 if the highest would not fit. */
export function renumber(show: CurveShow, firstId: number): { show: CurveShow; shift: number } {
  const range = idRangeOf(show);
  const shift = firstId - range.firstId;
  const highestFirstId = MAX_DRONES - 1 - (range.lastId - range.firstId);
  if (firstId > highestFirstId) {
    const reason = libraryMessages.renumberBeyondLastId({ firstId, lastId: MAX_DRONES - 1, most: highestFirstId });
    throw new RequestFailure(400, reason, { field: "firstId" });
  }
  if (shift === 0) return { show, shift };
  const tracks = show.tracks.map(({ name, sections }) => ({
    name,
    sections: sections.map((section) => ({ ...section, droneId: section.droneId + shift })),
  }));
  return { show: { ...show, tracks }, shift };
}
