// The list of rows: each track, followed by its sections.
import type { TrackEdit, Tracks } from "./edits.ts";

export interface Choice {
  track: number;
  /** Undefined on the track's own row. */
  droneId?: number | undefined;
}

export interface Row extends Choice {
  /** The section's index in its track; −1 on the track's own row. */
  offset: number;
}

export function rowCountOf(tracks: Tracks): number {
  return tracks.reduce((count, { droneIds }) => count + 1 + droneIds.length, 0);
}

export function rowAt(tracks: Tracks, index: number): Row | undefined {
  let offset = index - 1;
  for (const [track, { droneIds }] of tracks.entries()) {
    if (offset < droneIds.length) return { track, offset, droneId: droneIds[offset] };
    offset -= droneIds.length + 1;
  }
  return undefined;
}

export function rowIndexOf(tracks: Tracks, { track, droneId }: Choice): number {
  const offset = droneId === undefined ? -1 : (tracks[track]?.droneIds.indexOf(droneId) ?? -1);
  return rowCountOf(tracks.slice(0, track)) + 1 + offset;
}

/** The drone's section in the last track that has one, because that is the one that plays. */
export function findDrone(tracks: Tracks, droneId: number): Choice | undefined {
  const track = tracks.findLastIndex(({ droneIds }) => droneIds.includes(droneId));
  return track < 0 ? undefined : { track, droneId };
}

export function droneIdsOf(tracks: Tracks): Set<number> {
  return new Set(tracks.flatMap(({ droneIds }) => droneIds));
}

export function lowestFreeId(tracks: Tracks): number {
  const taken = droneIdsOf(tracks);
  let droneId = 1;
  while (taken.has(droneId)) droneId++;
  return droneId;
}

/** The same row after someone else's edit, or its track's if the section is gone. */
export function followChoice({ track, droneId }: Choice, before: Tracks, after: Tracks): Choice | undefined {
  const name = before[track]?.name;
  const isInPlace = after[track]?.name === name || before.length === after.length;
  const index = isInPlace ? track : after.findIndex((other) => other.name === name);
  if (!after[index]) return undefined;
  return droneId !== undefined && after[index].droneIds.includes(droneId)
    ? { track: index, droneId }
    : { track: index };
}

export function tracksAfter(tracks: Tracks, edit: TrackEdit): Tracks {
  const { index, name } = edit.track;
  const track = tracks[index];
  switch (edit.kind) {
    case "addTrack":
      return tracks.toSpliced(index, 0, { name, droneIds: edit.sections.map(({ droneId }) => droneId) });
    case "renameTrack":
      return tracks.with(index, { ...track, name: edit.name });
    case "removeTrack":
      return tracks.toSpliced(index, 1);
    case "addSection":
      return tracks.with(index, { name, droneIds: [...track.droneIds, edit.section.droneId] });
    case "removeSection":
      return tracks.with(index, { name, droneIds: track.droneIds.filter((id) => id !== edit.droneId) });
    default:
      return tracks;
  }
}

/** The row that shows what a change of tracks or sections did. */
export function choiceAfter(edit: TrackEdit): Choice | undefined {
  if (edit.kind === "removeTrack") return undefined;
  return { track: edit.track.index, droneId: edit.kind === "addSection" ? edit.section.droneId : undefined };
}
