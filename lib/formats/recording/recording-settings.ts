// What people set for a recording: its name, cues, limits, slots and drop zone. Each change is one more attachment.

import { type FileHandle, open, readFile } from "node:fs/promises";
import { dirname } from "node:path";
import { McapIndexedReader } from "@mcap/core";
import { z } from "zod";
import { cues, name } from "#contract/api/show-schemas.ts";
import type { Omission } from "#contract/unchecked/omissions.ts";
import { codeOf } from "#core/errors/caught.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { showSettings } from "#model/shows/show-settings.ts";
import { syncFolder, writeAtomically } from "#runtime/storage/atomic-file.ts";
import { remove } from "#runtime/storage/discard.ts";
import { AttachmentReader, appendAttachment, jsonAttachment } from "./attachments.ts";
import { withOmission } from "./contents.ts";
import { type Body, RECORD_HEAD_BYTES, type RecordingIndex } from "./format.ts";
import { endingOf } from "./framing.ts";
import { type FileIndex, readIndex } from "./read-index.ts";
import { readAt, type WritableFile, withFile, writeAt } from "./recording-file.ts";

export const label = z.object({ name, cues, revision: z.int().positive() });
export type Label = z.infer<typeof label>;

export const recordingSettings = showSettings.omit({ permit: true }).extend({ label: label.optional() });
export type RecordingSettings = z.infer<typeof recordingSettings>;

/** Beside a file whose ending is being replaced: where the old ending began, as a u64, and then its bytes. */
export const JOURNAL_SUFFIX = ".ending";
const OFFSET_BYTES = 8;
const DATA_END_BYTES = RECORD_HEAD_BYTES + 4;
const ATTACHMENT_NAMES = {
  label: "label.json",
  limits: "limits.json",
  slots: "slots.json",
  dropZone: "drop-zone.json",
} satisfies Record<keyof RecordingSettings, string>;
const PARTS = recordingSettings.keyof().options;

export function readSettings(path: string, known?: RecordingIndex): Promise<RecordingSettings> {
  return withFile(path, async (file) => {
    const { attachments } = known ?? (await readIndex(file));
    const reader = new AttachmentReader(file, attachments);
    const found: RecordingSettings = {};
    for (const part of PARTS) {
      if (!attachments.some(({ name }) => name === ATTACHMENT_NAMES[part])) continue;
      const value = await reader.json<unknown>(ATTACHMENT_NAMES[part], recordingSettings.shape[part]);
      Object.assign(found, { [part]: value });
    }
    return found;
  });
}

/**
 * Adds these parts to a file that nobody else is writing, and resolves to its size. Only the ending is rewritten, so
 * an index that was read before still holds. After a crash, call `restoreEnding`.
 */
export async function writeSettings(path: string, changed: RecordingSettings): Promise<number> {
  await restoreEnding(path);
  const file = await open(path, "r+");
  try {
    const index = await readIndex(file);
    const body = await bodyOf(file, index);
    const ending = await endingWith(body, changed);
    const offset = Buffer.alloc(OFFSET_BYTES);
    offset.writeBigUInt64LE(BigInt(body.sizeBytes));
    const before = await readAt(file, body.sizeBytes, index.fileBytes - body.sizeBytes);
    await writeAtomically(path + JOURNAL_SUFFIX, [offset, before]);
    await replaceEnding(file, body.sizeBytes, ending);
    await dropJournal(path);
    return body.sizeBytes + ending.length;
  } catch (error) {
    // The journal stays if this fails too, and the next write or start tries again.
    await restoreEnding(path).catch(() => {});
    throw error;
  } finally {
    await file.close();
  }
}

/** Rolls back a `writeSettings` that did not finish, if there is one. */
export async function restoreEnding(path: string): Promise<void> {
  const journal = await readFile(path + JOURNAL_SUFFIX).catch((error: unknown) => {
    if (codeOf(error) !== "ENOENT") throw error;
  });
  if (!journal) return;
  const file = await open(path, "r+");
  const offset = Number(journal.readBigUInt64LE());
  await replaceEnding(file, offset, journal.subarray(OFFSET_BYTES)).finally(() => file.close());
  await dropJournal(path);
}

/**
 * A recording as a valid MCAP file, as it is when this resolves, with settings and omissions that are not in the file.
 * One that has no ending gives its whole chunks, and an ending with these warnings.
 */
export async function exportedFile(
  path: string,
  warnings: CodedMessage[],
  pending: RecordingSettings,
  omissions: Omission[] = [],
): Promise<AsyncIterable<Uint8Array>> {
  const file = await open(path, "r");
  try {
    const index = await readIndex(file);
    const body = await bodyOf(file, index);
    const contents = omissions.reduce(withOmission, { ...body.contents, warnings });
    const isWhole = !index.unfinished && omissions.length === 0 && PARTS.every((part) => pending[part] === undefined);
    const ending = isWhole
      ? await readAt(file, body.sizeBytes, index.fileBytes - body.sizeBytes)
      : await endingWith({ ...body, contents }, pending);
    return (async function* () {
      yield* file.createReadStream({ start: 0, end: body.sizeBytes - 1 });
      yield ending;
    })();
  } catch (error) {
    await file.close();
    throw error;
  }
}

/** Everything before the ending. */
async function bodyOf(file: FileHandle, index: FileIndex): Promise<Body> {
  const { contents, chunks, attachments, unfinished, fileBytes } = index;
  if (unfinished) return { ...unfinished, contents };
  const read = (offset: bigint, length: bigint): Promise<Uint8Array> => readAt(file, Number(offset), Number(length));
  const summary = await McapIndexedReader.Initialize({ readable: { size: async () => BigInt(fileBytes), read } });
  return {
    ...{ contents, chunks: [...chunks], attachments: [...attachments] },
    ...{ schemas: [...summary.schemasById.values()], metadata: [...summary.metadataIndexes] },
    messageCounts: new Map(summary.statistics?.channelMessageCounts),
    sizeBytes: Number(summary.footer.summaryStart) - DATA_END_BYTES,
  };
}

async function endingWith(body: Body, changed: RecordingSettings): Promise<Buffer> {
  const pieces: Uint8Array[] = [];
  const memory: Pick<WritableFile, "write"> = {
    async write(bytes, offset, length) {
      pieces.push(bytes.subarray(offset, offset + length));
      return { bytesWritten: length };
    },
  };
  const longer = { ...body, attachments: [...body.attachments] };
  for (const part of PARTS) {
    if (changed[part]) await appendAttachment(memory, longer, jsonAttachment(ATTACHMENT_NAMES[part], changed[part]));
  }
  return Buffer.concat([...pieces, endingOf(longer)]);
}

async function replaceEnding(file: FileHandle, offset: number, ending: Uint8Array): Promise<void> {
  await writeAt(file, ending, offset);
  await file.truncate(offset + ending.length);
  await file.datasync();
}

async function dropJournal(path: string): Promise<void> {
  await remove(path + JOURNAL_SUFFIX);
  await syncFolder(dirname(path));
}
