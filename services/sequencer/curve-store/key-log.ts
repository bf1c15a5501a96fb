// An append-only log of a show's tracks: the initial tracks, then one change for each edit.
// See docs/reference/storage.md.
import { constants, type FileHandle, open } from "node:fs/promises";
import { crc32 } from "node:zlib";
import { bytesOf } from "#core/drones/columns.ts";
import { writeAt } from "#formats/recording/recording-file.ts";
import { blocksOf, bytesFor, keyCountOf, sectionsIn } from "#model/curves/pack-block.ts";
import type { Section, Track } from "#model/curves/section-pack.ts";
import { noteChange } from "#runtime/storage/changes.ts";
import { applyChange, changeBetween, type TrackChange } from "./track-change.ts";

const FRAME_HEAD_BYTES = 8;
/** Each change is replayed when the show is opened. */
const MAX_CHANGES = 1000;
const TOLERATED_WASTE_BYTES = 1 << 20;

/** The committed part of a log. Anything beyond it is an edit that was never acknowledged. */
export interface LogExtent {
  bytes: number;
  changes: number;
}

export class DamagedLog extends Error {}

export function writeLog(path: string, tracks: Track[]): Promise<LogExtent> {
  return extendLog(path, { bytes: 0, changes: 0 }, [], tracks);
}

/** Adds what differs between `before` and `after`, and resolves once that is on disk. */
export async function extendLog(path: string, extent: LogExtent, before: Track[], after: Track[]): Promise<LogExtent> {
  const { change, fresh } = changeBetween(before, after);
  // Not in append mode: Windows cannot truncate such a handle.
  const file = await open(path, constants.O_WRONLY | constants.O_CREAT);
  try {
    await file.truncate(extent.bytes);
    let bytes = extent.bytes;
    bytes += await writeFrame(file, bytes, Buffer.from(JSON.stringify({ ...change, newSections: fresh.length })));
    for (const block of blocksOf(fresh)) bytes += await writeFrame(file, bytes, new Uint8Array(block));
    await file.sync();
    return { bytes, changes: extent.changes + 1 };
  } catch (error) {
    // Free the space of the partial write. If this fails too, the next edit truncates it.
    await file.truncate(extent.bytes).catch(() => {});
    throw error;
  } finally {
    noteChange(path, extent.bytes);
    await file.close();
  }
}

/** Reads block by block, so that the event loop keeps running. */
export async function readLog(path: string, { bytes }: LogExtent): Promise<Track[]> {
  const file = await open(path, "r");
  let position = 0;
  const take = async (length: number): Promise<ArrayBuffer> => {
    if (position + length > bytes) throw new DamagedLog(`a length near byte ${position} is wrong`);
    const target = new Uint8Array(length);
    for (let filled = 0; filled < length; ) {
      const { bytesRead } = await file.read(target, filled, length - filled, position);
      if (bytesRead === 0) throw new DamagedLog(`it ends at byte ${position} of ${bytes}`);
      filled += bytesRead;
      position += bytesRead;
    }
    return target.buffer;
  };
  const nextFrame = async (): Promise<ArrayBuffer> => {
    const [length, sum] = new Uint32Array(await take(FRAME_HEAD_BYTES));
    const content = await take(length);
    if (length > 0 && crc32(new Uint8Array(content)) === sum) return content;
    throw new DamagedLog(`the checksum fails before byte ${position}`);
  };

  try {
    let tracks: Track[] = [];
    while (position < bytes) {
      const change: TrackChange & { newSections: number } = JSON.parse(Buffer.from(await nextFrame()).toString());
      const fresh: Section[] = [];
      while (fresh.length < change.newSections) fresh.push(...sectionsIn(await nextFrame()));
      tracks = applyChange(tracks, change, fresh);
    }
    return tracks;
  } finally {
    await file.close();
  }
}

/** Whether the log needs compacting: it is slow to replay, or mostly superseded keys. */
export function isWorthRewriting({ bytes, changes }: LogExtent, tracks: Track[]): boolean {
  if (changes > MAX_CHANGES) return true;
  let [sections, keys, nameBytes] = [0, 0, 0];
  for (const track of tracks) {
    sections += track.sections.length;
    nameBytes += Buffer.byteLength(track.name);
    for (const section of track.sections) keys += keyCountOf(section);
  }
  // Counted as if every key had slopes, or a log that was just rewritten could qualify again.
  return bytes > 1.5 * (bytesFor(sections + tracks.length, keys, true) + nameBytes) + TOLERATED_WASTE_BYTES;
}

/** Returns the bytes written. */
async function writeFrame(file: FileHandle, position: number, content: Uint8Array): Promise<number> {
  await writeAt(file, bytesOf(Uint32Array.of(content.length, crc32(content))), position);
  await writeAt(file, content, position + FRAME_HEAD_BYTES);
  return FRAME_HEAD_BYTES + content.length;
}
