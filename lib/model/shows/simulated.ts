import { recordingFileMessages } from "#contract/messages/recording-files.ts";

const SIMULATED_CODE = recordingFileMessages.recordingHasSimulated().code;

export function isSimulatedNote({ code }: { code: string }): boolean {
  return code === SIMULATED_CODE;
}

/** A recording of simulated drones, or what was baked from one. The note stays through an export and an import. */
export function isSimulated({ notes }: { notes: readonly { code: string }[] }): boolean {
  return notes.some(isSimulatedNote);
}
