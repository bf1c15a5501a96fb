// Reads and writes stored DMX, away from the thread that keeps the show clock.

import type { FileHandle } from "node:fs/promises";
import type { DmxMoment } from "#contract/api/dmx-take-schemas.ts";
import { isSystemError } from "#core/errors/caught.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { Mutex } from "#core/time/mutex.ts";
import { framed } from "#formats/dmx/dmx-block.ts";
import { DmxReader } from "#formats/dmx/dmx-reader.ts";
import { type Pass, stepsOfPasses } from "#formats/dmx-take/passes.ts";
import {
  type BlockPlace,
  blockPlacesIn,
  blocksOfTake,
  checkTakeFile,
  writeTakeFile,
} from "#formats/dmx-take/take-file.ts";
import { AttachmentReader } from "#formats/recording/attachments.ts";
import { blocksOfRecording, RIGS_FOLDER, rigsOfRecording, showMarksOfRecording } from "#formats/recording/lighting.ts";
import { type FileIndex, readIndex } from "#formats/recording/read-index.ts";
import { withFile } from "#formats/recording/recording-file.ts";
import { exposeCalls } from "#runtime/threads/thread.ts";
import { unreadableData } from "../library/refusals.ts";

const MOST_KEPT = 8;

export interface DmxFile {
  kind: "take" | "recording";
  path: string;
  /** Changes when the file at that path is replaced. */
  edition: number;
}

const mutex = new Mutex();
/** Indexes by file, the least recently used first. No file stays open, so any of them can be deleted or replaced. */
const kept = new Map<string, { index?: FileIndex; places?: BlockPlace[] }>();

export const dmxCalls = exposeCalls({
  moment: (source: DmxFile, timeS: number) =>
    reading(source, async (file): Promise<DmxMoment> => {
      const levels = await (await readerOf(file, source)).levelsAt(timeS);
      const universes = Array.from(levels, ([universe, slots]) => ({ universe, levels: [...slots] }));
      return { universes: universes.sort((a, b) => a.universe - b.universe) };
    }),
  frames: (source: DmxFile, fromS: number, toS: number) =>
    reading(source, async (file) => {
      const frames: Uint8Array[] = [];
      for await (const block of (await readerOf(file, source)).blocks(fromS, toS)) frames.push(framed(block));
      return frames;
    }),
  rigs: (source: DmxFile) => reading(source, async (file) => rigsOfRecording(file, await indexOf(file, source))),
  rigFile: (source: DmxFile, id: string) =>
    reading(source, async (file) => {
      const [name, { attachments }] = [`${RIGS_FOLDER}/${id}.gz`, await indexOf(file, source)];
      if (!attachments.some((place) => place.name === name)) return undefined;
      return new Uint8Array(await new AttachmentReader(file, attachments).unpacked(name));
    }),
  showMarks: (source: DmxFile, showId: string) =>
    reading(source, async (file) => showMarksOfRecording(file, await indexOf(file, source), showId)),
  writeTake: (source: DmxFile, passes: Pass[], outPath: string) =>
    reading(source, async (file) => writeTakeFile(outPath, stepsOfPasses(await readerOf(file, source), passes))),
  checkTakeFile,
});

function reading<Result>({ path }: DmxFile, read: (file: FileHandle) => Promise<Result>): Promise<Result> {
  return mutex
    .run(() => withFile(path, read))
    .catch((error: unknown) => {
      const isOfWriting = isSystemError(error) && Object(error).syscall === "write";
      throw isOfWriting || (error instanceof RequestFailure && error.status === 413) ? error : unreadableData(path);
    });
}

async function readerOf(file: FileHandle, source: DmxFile): Promise<DmxReader> {
  if (source.kind === "recording") return new DmxReader(blocksOfRecording(file, await indexOf(file, source)));
  const known = keptOf(source);
  known.places ??= await blockPlacesIn(file);
  return new DmxReader(blocksOfTake(file, known.places));
}

async function indexOf(file: FileHandle, source: DmxFile): Promise<FileIndex> {
  const known = keptOf(source);
  if (known.index?.fileBytes !== (await file.stat()).size) known.index = await readIndex(file, known.index?.unfinished);
  return known.index;
}

function keptOf({ path, edition }: DmxFile): { index?: FileIndex; places?: BlockPlace[] } {
  const key = `${edition} ${path}`;
  const known = kept.get(key) ?? {};
  kept.delete(key);
  kept.set(key, known);
  if (kept.size > MOST_KEPT) kept.delete([...kept.keys()][0]);
  return known;
}
