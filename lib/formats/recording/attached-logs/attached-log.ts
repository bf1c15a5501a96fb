// A drone's onboard log in a recording's file: its bytes as they came, and how it was aligned.
import { constants, copyFile, type FileHandle, open } from "node:fs/promises";
import { z } from "zod";
import { type AttachedLog, attachedLog } from "#contract/api/attached-log-schemas.ts";
import { attachedLogMessages as words } from "#contract/messages/attached-logs.ts";
import { onboardLogMessages } from "#contract/messages/onboard-logs.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { ImportError } from "#formats/files/import-error.ts";
import type { LogBoot } from "#formats/onboard-logs/log/onboard-log.ts";
import { readOnboardLog } from "#formats/onboard-logs/read-onboard-log.ts";
import {
  type Attachment,
  AttachmentReader,
  appendAttachment,
  jsonAttachment,
  packedAttachment,
} from "../attachments.ts";
import { type FileIndex, indexAt, readIndex } from "../read-index.ts";
import { withFile } from "../recording-file.ts";
import { endFile } from "../recording-writer.ts";
import { FlightFile } from "../review/flight-file.ts";
import { scanBody } from "../scan.ts";
import { alignLog } from "./align-log.ts";
import { recordedPathOf } from "./recorded-path.ts";

const NOTED_CLOCK_ERROR_S = 2;

const stored = z.object({
  about: attachedLog,
  /** The attachment that holds its bytes. */
  content: z.string(),
  /** Those that are of this flight, by their places in the log. */
  boots: z.array(z.object({ place: z.int(), shiftMs: z.number(), groundM: z.number().nullable() })),
});

export interface LogFile {
  filename: string;
  bytes: Uint8Array;
}

export interface AlignedBoot extends LogBoot {
  shiftMs: number;
  groundM: number | null;
}

const folderOf = (droneId: number): string => `onboard-logs/${droneId}`;
const nameOf = (droneId: number): string => `${folderOf(droneId)}/log.json`;

/** Copies a finished recording to `outPath`, with this log or none for the drone. Its chunks stay where they are. */
export async function copyWithLog(
  path: string,
  outPath: string,
  droneId: number,
  log: LogFile | null,
): Promise<FileIndex> {
  const added = log ? await attachmentsOf(path, droneId, log) : [];
  await copyFile(path, outPath, constants.COPYFILE_FICLONE);
  const file = await open(outPath, "r+");
  try {
    const index = await readIndex(file);
    const body = await scanBody(file, index.fileBytes);
    const reader = new AttachmentReader(file, index.attachments);
    const others = index.attachments.filter(({ name }) => !name.startsWith(`${folderOf(droneId)}/`));
    // Each moves towards the start or stays, so none is overwritten before it is read.
    for (const one of others.filter(({ offset }) => offset >= body.sizeBytes))
      await appendAttachment(file, body, await reader.at(one));
    for (const one of added) await appendAttachment(file, body, one);
    await endFile(file, { ...body, contents: index.contents });
  } finally {
    await file.close();
  }
  return indexAt(outPath);
}

async function attachmentsOf(path: string, id: number, { filename, bytes }: LogFile): Promise<Attachment[]> {
  const file = await FlightFile.open(path);
  const recorded = await recordedPathOf(file, id).finally(() => file.close());
  if (!file.index.contents.ids.includes(id)) throw new RequestFailure(404, words.logDroneNotRecorded({ id }));
  const log = readOnboardLog(bytes);
  const results = log.boots.map((boot) => alignLog(boot, recorded));
  const boots = results.flatMap((result, place) => ("shiftMs" in result ? [{ ...result, place }] : []));
  if (boots.length === 0) {
    const refusal = results.findLast((result) => "code" in result);
    throw new ImportError(filename, refusal ?? log.notes.at(-1) ?? onboardLogMessages.onboardEmpty());
  }
  const [{ alignedBy, clockErrorS, misfitM }] = boots;
  const seconds = Math.round(Math.abs(clockErrorS ?? 0));
  const notes = [
    words.logAligned({ alignedBy }),
    ...(seconds >= NOTED_CLOCK_ERROR_S ? [words.logClockDiffers({ seconds })] : []),
    ...(misfitM === null ? [words.logNotCompared()] : []),
    ...log.notes,
  ];
  const content = await packedAttachment(folderOf(id), bytes);
  const about = { filename, sizeBytes: bytes.length, alignedBy, clockErrorS, misfitM, notes };
  return [content, jsonAttachment(nameOf(id), stored.parse({ about, content: content.name, boots }))];
}

export function describeLog(path: string, droneId: number): Promise<AttachedLog | null> {
  return withFile(path, async (file) => (await storedIn(file, droneId))?.about ?? null);
}

/** None if the drone has no log. */
export function readAlignedBoots(path: string, droneId: number): Promise<AlignedBoot[]> {
  return withFile(path, async (file) => {
    const log = await storedIn(file, droneId);
    if (!log) return [];
    const { boots } = readOnboardLog(new Uint8Array(await log.reader.unpacked(log.content)));
    return log.boots.flatMap(({ place, ...alignment }) => (boots[place] ? [{ ...boots[place], ...alignment }] : []));
  });
}

async function storedIn(file: FileHandle, droneId: number) {
  const { attachments } = await readIndex(file);
  if (!attachments.some(({ name }) => name === nameOf(droneId))) return undefined;
  const reader = new AttachmentReader(file, attachments);
  return { ...(await reader.json(nameOf(droneId), stored)), reader };
}
