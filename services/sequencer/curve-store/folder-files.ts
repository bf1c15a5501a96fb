// The files in a show's folder besides the manifest and the key log: drone names, audio and settings.
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { z } from "zod";
import { type DroneName, droneNames } from "#contract/api/import-schemas.ts";
import { showAudio } from "#contract/api/show-schemas.ts";
import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { type ShowSettings, shiftSlots, showSettings } from "#model/shows/show-settings.ts";
import { writeAtomically } from "#runtime/storage/atomic-file.ts";

export const SETTINGS_FILE = "notes.json";
const SETTINGS_FORMAT = 1;
const storedSettings = z.object({
  format: z.literal(SETTINGS_FORMAT),
  value: showSettings.extend({ idShift: z.int() }),
});
/** Ids are stored less the show's renumbering, so they may be negative. */
const storedNames = z.array(droneNames.element.extend({ id: z.int() }));
/** MIME types by magic bytes. */
const AUDIO_SIGNATURES: Array<[contentType: string, opening: RegExp]> = [
  ["audio/mpeg", /^ID3/],
  ["audio/wav", /^(RIFF|RF64).{4}WAVE/s],
  ["audio/ogg", /^OggS/],
  ["audio/flac", /^fLaC/],
  ["audio/mp4", /^.{4}ftyp/s],
  ["audio/aac", /^\xff[\xf0\xf1\xf8\xf9]/],
  // Layer III only: the other layers begin like a byte-order mark.
  ["audio/mpeg", /^\xff[\xe2\xe3\xf2\xf3\xfa\xfb]/],
];
const OPENING_BYTES = 12;
const PIECE_BYTES = 4 * 2 ** 20;

export const storedAudio = showAudio.extend({
  checksum: z.string().regex(/^[0-9a-f]+$/),
  contentType: z.string().regex(/^audio\/\w+$/),
});
export type StoredAudio = z.infer<typeof storedAudio>;

/** An audio file in memory, with its manifest entry. */
export interface Audio {
  info: StoredAudio;
  chunks: Uint8Array[];
}

/** Unset if it is not audio. */
export async function readAudio(
  source: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  { filename, offsetS }: Pick<StoredAudio, "filename" | "offsetS">,
): Promise<Audio | undefined> {
  const hash = createHash("sha256");
  const chunks: Uint8Array[] = [];
  let sizeBytes = 0;
  for await (const chunk of source) {
    hash.update(chunk);
    chunks.push(chunk);
    sizeBytes += chunk.length;
  }
  const opening = Buffer.concat(chunks, Math.min(sizeBytes, OPENING_BYTES)).toString("latin1");
  const contentType = AUDIO_SIGNATURES.find(([, signature]) => signature.test(opening))?.[0];
  if (!contentType) return undefined;
  const label = filename.slice(0, SHOW_LIMITS.nameLength).replace(/\p{Cs}/gu, "");
  return { info: { filename: label, offsetS, sizeBytes, contentType, checksum: hash.digest("hex") }, chunks };
}

/** Content-addressed, so that the old audio survives until the manifest points to the new. */
export function audioFileOf({ checksum }: StoredAudio): string {
  return `audio-${checksum}`;
}

export function isAudioFile(name: string): boolean {
  return /^audio-[0-9a-f]+$/.test(name);
}

export function writeAudio(folder: string, { info, chunks }: Audio): Promise<void> {
  return writeAtomically(join(folder, audioFileOf(info)), chunks);
}

export function namesFileOf(version: number): string {
  return version === 1 ? "names.json" : `names-${version}.json`;
}

export function changesFileOf(version: number): string {
  return `changes-${version}.json`;
}

export function isVersionFile(name: string): boolean {
  return /^(names|changes)(-\d+)?\.json$/.test(name);
}

export async function writeNames(folder: string, names: DroneName[]): Promise<void> {
  if (names.length > 0) await writeAtomically(join(folder, namesFileOf(1)), JSON.stringify(names));
}

/** The file is written once; `shift` is how far the drones have been renumbered since. */
export async function readNames(folder: string, shift: number, version = 1): Promise<DroneName[]> {
  const text = await readFile(join(folder, namesFileOf(version)), "utf8").catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT") return "[]";
    throw error;
  });
  return shiftNames(storedNames.parse(JSON.parse(text)), shift);
}

/** `idShift` is how far the show has been renumbered so far, so that renumbering need not touch this file. */
export function writeSettings(folder: string, value: ShowSettings, idShift: number): Promise<void> {
  const text = JSON.stringify({ format: SETTINGS_FORMAT, value: { ...value, idShift } });
  return writeAtomically(join(folder, SETTINGS_FILE), `${text}\n`);
}

/** Throws if the file is missing, damaged or from a newer version. */
export async function readSettings(folder: string, idShift: number): Promise<ShowSettings> {
  const text = new TextDecoder().decode(await readFile(join(folder, SETTINGS_FILE)));
  const { idShift: then, ...value } = storedSettings.parse(JSON.parse(text)).value;
  return value.slots ? { ...value, slots: shiftSlots(value.slots, idShift - then) } : value;
}

export function shiftNames(names: DroneName[], shift: number): DroneName[] {
  return names.map(({ id, name }) => ({ id: id + shift, name })).filter(({ id }) => id >= 0 && id < MAX_DRONES);
}

/** Keeps the file closed while its reader is slow. Windows cannot rename or delete a folder that has an open file. */
export async function* readInPieces(path: string, sizeBytes: number): AsyncGenerator<Uint8Array> {
  for (let start = 0; start < sizeBytes; start += PIECE_BYTES) {
    yield await buffer(createReadStream(path, { start, end: start + PIECE_BYTES - 1 }));
  }
}
