import { constants, copyFile, type FileHandle, open } from "node:fs/promises";
import type { ClockMark } from "#model/shows/clock-marks.ts";
import { AttachmentReader, appendAttachment, appendOnce, jsonAttachment } from "../attachments.ts";
import { type Body, durationSOf } from "../format.ts";
import { type FileIndex, indexAt, readIndex } from "../read-index.ts";
import { endFile } from "../recording-writer.ts";
import { scanBody } from "../scan.ts";
import { copyAttachment, keysAttachment } from "./plan-attachments.ts";
import type { PlanCopy } from "./plan-copy.ts";
import { flownPlanOf, isAboutPlan, MARKS_NAME, type PlanMark, type PlanRef } from "./plan-marks.ts";
import { readFlightSetup } from "./read-setup.ts";

const OF_A_PLAN = /^(keys\/|plans\/|plan-marks\.json$)/;

export interface NewPlan extends Omit<PlanRef, "copy"> {
  /** Null if no copy could be made. */
  copy: PlanCopy<ArrayBuffer> | null;
  marks: ClockMark[];
}

/**
 * Copies a finished recording to `outPath`, with this plan or none in place of whatever it was compared with, and reads
 * the copy back. Its chunks stay where they are, so an index of the original still finds them.
 */
export async function copyWithPlan(path: string, outPath: string, plan: NewPlan | null): Promise<FileIndex> {
  await copyFile(path, outPath, constants.COPYFILE_FICLONE);
  const file = await open(outPath, "r+");
  await rewriteEnd(file, plan).finally(() => file.close());
  const index = await indexAt(outPath);
  await readFlightSetup(outPath, index);
  return index;
}

async function rewriteEnd(file: FileHandle, plan: NewPlan | null): Promise<void> {
  const index = await readIndex(file);
  const body = await scanBody(file, index.fileBytes);
  const reader = new AttachmentReader(file, index.attachments);
  const trailing = index.attachments.filter(({ offset, name }) => offset >= body.sizeBytes && !OF_A_PLAN.test(name));
  for (const kept of await Promise.all(trailing.map((one) => reader.at(one)))) await appendAttachment(file, body, kept);

  const copy = plan?.copy ? await appendCopy(file, body, plan.copy) : null;
  const ref = plan && { showId: plan.showId, name: plan.name, maxDeviationM: plan.maxDeviationM, copy };
  const marks: PlanMark[] = [
    // It replaces every mark that was made during the flight.
    { recordingS: 0, planS: null, rate: 0, plan: null },
    ...(plan?.marks ?? []).map((mark) => ({ ...mark, plan: mark.planS === null ? null : ref })),
  ];
  await appendAttachment(file, body, jsonAttachment(MARKS_NAME, marks));
  const others = index.contents.omissions.filter((omission) => !isAboutPlan(omission));
  const omissions = [...others, ...flownPlanOf(marks, durationSOf(index)).omissions];
  await endFile(file, { ...body, contents: { ...index.contents, omissions } });
}

/** Resolves to its name. */
async function appendCopy(file: FileHandle, body: Body, copy: PlanCopy<ArrayBuffer>): Promise<string> {
  const tracks: string[][] = [];
  for (const blocks of copy.tracks) {
    const names: string[] = [];
    for (const block of blocks) names.push(await appendOnce(file, body, await keysAttachment(block)));
    tracks.push(names);
  }
  return appendOnce(file, body, copyAttachment({ ...copy, tracks }));
}
