// The stage's status messages in a recording. They are all the setup that an imported log or format 1 has.
import type { FileHandle } from "node:fs/promises";
import { fromBinary } from "@bufbuild/protobuf";
import { PROBLEM_OF_KIND } from "#contract/problems/safety-problems.ts";
import type { Omission } from "#contract/unchecked/omissions.ts";
import { type StageStatus, StageStatusSchema } from "#proto";
import { messagesIn, unpackChunk } from "./chunk.ts";
import { CHANNELS, type RecordingIndex, timeSOf } from "./format.ts";
import { readChunk } from "./recording-file.ts";

const ALARM_CODES: readonly string[] = Object.values(PROBLEM_OF_KIND);

export async function* statusesIn(
  file: FileHandle,
  index: RecordingIndex,
): AsyncGenerator<{ timeS: number; status: StageStatus }> {
  for (const chunk of index.chunks) {
    if (!chunk.messageIndexOffsets.has(CHANNELS.status.id)) continue;
    for (const { logTime, data } of messagesIn(await unpackChunk(await readChunk(file, chunk)), CHANNELS.status.id)) {
      yield { timeS: timeSOf(index, logTime), status: fromBinary(StageStatusSchema, data) };
    }
  }
}

/** For a file that stores no limits. If safety raised an alarm during the flight, no later check may pass it. */
export async function omissionsOfAlarms(file: FileHandle, index: RecordingIndex): Promise<Omission[]> {
  for await (const { timeS, status } of statusesIn(file, index)) {
    if (status.problems.some(({ code }) => ALARM_CODES.includes(code))) {
      return [{ code: "alarmedUnderOtherLimits", params: { timeS: timeS.toFixed(1) } }];
    }
  }
  return [];
}
