// The refusals that several parts of the sequencer share.
import { libraryMessages } from "#contract/messages/library.ts";
import { recorderMessages } from "#contract/messages/recorder.ts";
import { runtimeMessages } from "#contract/messages/runtime.ts";
import { reasonOf } from "#core/errors/caught.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { ShowSummary } from "#proto";

/** A user's text for a message: shortened, with quotes and control characters escaped. */
export function excerptOf(text: string, length = 80): string {
  return JSON.stringify(text.slice(0, length)).slice(1, -1);
}

export function unreadableData(path: string): RequestFailure {
  return new RequestFailure(409, runtimeMessages.storedDataUnreadable({ files: path }));
}

export function storeFailed(file: string, error: unknown): RequestFailure {
  return new RequestFailure(507, runtimeMessages.storeFailed({ file, reason: reasonOf(error) }));
}

/** Throws a 412 if the show has been edited since the revision that an edit was based on. */
export function checkRevision({ name, revision }: ShowSummary, ifRevision: number | undefined): void {
  if (ifRevision === undefined || ifRevision === revision) return;
  throw new RequestFailure(412, libraryMessages.showRevisionStale({ name, revision, ifRevision }));
}

export function refuseWhileRecording(
  { name, isRecording }: ShowSummary,
  remedy = recorderMessages.stopRecordingFirst(),
): void {
  if (isRecording) throw new RequestFailure(409, recorderMessages.stillRecording({ name, remedy }));
}
