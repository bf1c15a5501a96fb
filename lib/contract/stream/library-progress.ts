// The library is sent whole only when it changes. The progress of recordings and jobs is sent separately.
import { create } from "@bufbuild/protobuf";
import { type LibraryProgress, LibraryProgressSchema, type ShowList } from "#proto";

export function progressOf({ shows, jobs }: ShowList): LibraryProgress {
  const recordings = shows
    .filter(({ isRecording }) => isRecording)
    .map(({ id, droneCount, durationS, sizeBytes, warnings, notes }) => ({
      id,
      droneCount,
      durationS,
      sizeBytes,
      warnings,
      notes,
    }));
  return create(LibraryProgressSchema, { recordings, jobs });
}

/** A recording or a job that has no progress any more keeps its values from the list. */
export function withProgress(list: ShowList, { recordings, jobs }: LibraryProgress): ShowList {
  const shows = list.shows.map((show) => {
    const { droneCount, durationS, sizeBytes, warnings, notes } =
      (show.isRecording && recordings.find(({ id }) => id === show.id)) || show;
    return { ...show, droneCount, durationS, sizeBytes, warnings, notes };
  });
  return { ...list, shows, jobs: list.jobs.map((job) => jobs.find(({ id }) => id === job.id) ?? job) };
}
