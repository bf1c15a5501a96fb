// The library is sent whole only when it changes. The progress of recordings and jobs is sent separately.
import { create } from "@bufbuild/protobuf";
import { type LibraryProgress, LibraryProgressSchema, type ShowList } from "#proto";

type RecordingProgress = Omit<LibraryProgress["recordings"][number], "$typeName">;

function progressOfRecording({ id, droneCount, durationS, sizeBytes, warnings, notes }: RecordingProgress) {
  return { id, droneCount, durationS, sizeBytes, warnings, notes };
}

export function progressOf({ shows, jobs }: ShowList): LibraryProgress {
  const recordings = shows.filter(({ isRecording }) => isRecording).map(progressOfRecording);
  return create(LibraryProgressSchema, { recordings, jobs });
}

/** A recording or a job that has no progress any more keeps its values from the list. */
export function withProgress(list: ShowList, { recordings, jobs }: LibraryProgress): ShowList {
  const shows = list.shows.map((show) => {
    const latest = show.isRecording && recordings.find(({ id }) => id === show.id);
    return latest ? { ...show, ...progressOfRecording(latest) } : show;
  });
  return { ...list, shows, jobs: list.jobs.map((job) => jobs.find(({ id }) => id === job.id) ?? job) };
}
