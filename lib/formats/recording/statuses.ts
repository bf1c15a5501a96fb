// The stage's status messages in a recording. They are all the setup that an imported log or format 1 has.
import type { FileHandle } from "node:fs/promises";
import { fromBinary } from "@bufbuild/protobuf";
import { PROBLEM_OF_KIND } from "#contract/problems/safety-problems.ts";
import type { Omission } from "#contract/unchecked/omissions.ts";
import { type Problem, type StageStatus, StageStatusSchema } from "#proto";
import { messagesIn } from "./chunk.ts";
import { unpackChunk } from "./compression.ts";
import { CHANNELS, type RecordingIndex, timeSOf } from "./format.ts";
import { readChunk, withFile } from "./recording-file.ts";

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

/** Those that stood when the recording was interrupted. None, if that chunk is damaged. */
export function lastProblemsIn(path: string, index: RecordingIndex): Promise<Problem[]> {
  const chunks = index.chunks
    .filter(({ messageIndexOffsets }) => messageIndexOffsets.has(CHANNELS.status.id))
    .slice(-1);
  return withFile(path, async (file) => {
    let problems: Problem[] = [];
    for await (const { status } of statusesIn(file, { ...index, chunks })) problems = status.problems;
    return problems;
  }).catch(() => []);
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
