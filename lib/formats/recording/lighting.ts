// The attachments in which a recording keeps the desks' levels, and what it takes to draw them and to time them.

import type { FileHandle } from "node:fs/promises";
import { deflateSync } from "node:zlib";
import { z } from "zod";
import type { RecordedRigs } from "#contract/api/dmx-take-schemas.ts";
import { type VenueRig, venueRig } from "#contract/api/venue-schemas.ts";
import type { ClockMark } from "#model/shows/clock-marks.ts";
import { silence } from "../dmx/dmx-block.ts";
import { DEFLATE, type StoredBlock } from "../dmx/dmx-reader.ts";
import { type Attachment, AttachmentReader, jsonAttachment } from "./attachments.ts";
import { type RecordingIndex, timeSOf } from "./format.ts";

const NAMES = { dmx: "lighting/dmx.zz", rig: "lighting/rig.json", showClock: "lighting/show-clock.json" };
export const RIGS_FOLDER = "rigs";

/** `timeS` is null while it is stopped, and `rate` 0 while it is not playing. */
const showClock = z.object({ showId: z.string(), timeS: z.number().nullable(), rate: z.number() });
export type ShowClockMark = z.infer<typeof showClock>;

/** `atMs` is a log time. Each holds until the next of its kind. */
export type LightingEntry = { atMs: number } & (
  | { kind: "dmx"; data: Uint8Array }
  | { kind: "rig"; rig: VenueRig | null }
  | { kind: "showClock"; clock: ShowClockMark }
);

/** Turns a flight's lighting into attachments. A stage with no rig and no desk adds none. */
export class LightingLog {
  #hasRig: boolean;
  /** By kind, what waits for the first frame. */
  readonly #standing = new Map<string, Attachment>();

  /** In a file that is resumed, the levels are unknown from its end until the desk is heard again. */
  constructor({ attachments, chunks }: RecordingIndex) {
    this.#hasRig = attachments.some(({ name }) => name === NAMES.rig);
    const last = attachments.findLast(({ name }) => name === NAMES.dmx);
    if (!last) return;
    const endNs = Math.max(Number(last.logTime), Number(chunks.at(-1)?.messageEndTime ?? 0n));
    this.add({ kind: "dmx", atMs: endNs / 1e6 + 1, data: silence() }, false);
  }

  /** Gives what is to be written now. Until the recording `hasBegun`, only the latest of each kind is kept. */
  add(entry: LightingEntry, hasBegun: boolean): Attachment[] {
    if (entry.kind === "rig") {
      this.#hasRig ||= entry.rig !== null;
      if (!this.#hasRig) return [];
    }
    const attachment = { ...attachmentOf(entry), logTime: BigInt(Math.max(0, Math.round(entry.atMs * 1000))) * 1000n };
    if (hasBegun) return [...this.takeStanding(), attachment];
    this.#standing.set(entry.kind, attachment);
    return [];
  }

  takeStanding(): Attachment[] {
    const standing = [...this.#standing.values()];
    this.#standing.clear();
    return standing;
  }
}

/** For a summary's `staging`: `dmx` if a desk was heard, and `rig` if there was one. */
export function lightingIn({ attachments }: RecordingIndex): Record<string, number> {
  const kinds = (["dmx", "rig"] as const).filter((kind) => attachments.some(({ name }) => name === NAMES[kind]));
  return Object.fromEntries(kinds.map((kind) => [kind, 1]));
}

export function blocksOfRecording(file: FileHandle, index: RecordingIndex): StoredBlock[] {
  if (index.chunks.length === 0) return [];
  const reader = new AttachmentReader(file, index.attachments);
  return index.attachments
    .filter(({ name }) => name === NAMES.dmx)
    .map((place) => ({ startS: timeSOf(index, place.logTime), read: async () => (await reader.at(place)).data }))
    .sort((a, b) => a.startS - b.startS);
}

export async function rigsOfRecording(file: FileHandle, index: RecordingIndex): Promise<RecordedRigs> {
  const changes = await changesIn(file, index, NAMES.rig, venueRig.nullable());
  return changes.map(({ atS, value }) => ({ fromS: Math.max(0, atS), rig: value }));
}

/** The clock of one show, in any mode. While another was loaded, it counts as stopped. */
export async function showMarksOfRecording(file: FileHandle, index: RecordingIndex, id: string): Promise<ClockMark[]> {
  const changes = await changesIn(file, index, NAMES.showClock, showClock);
  return changes.map(({ atS, value }) => markOf(value, id, atS));
}

export function markOf({ showId, timeS, rate }: ShowClockMark, wantedId: string, recordingS: number): ClockMark {
  return showId === wantedId ? { recordingS, planS: timeS, rate } : { recordingS, planS: null, rate: 0 };
}

async function changesIn<Value>(file: FileHandle, index: RecordingIndex, name: string, schema: z.ZodType<Value>) {
  const changes: { atS: number; value: Value }[] = [];
  for (const place of index.chunks.length > 0 ? index.attachments : []) {
    if (place.name !== name) continue;
    const value = await new AttachmentReader(file, [place]).json(name, schema);
    changes.push({ atS: timeSOf(index, place.logTime), value });
  }
  return changes;
}

function attachmentOf(entry: LightingEntry): Attachment {
  if (entry.kind === "dmx")
    return { name: NAMES.dmx, mediaType: "application/zlib", data: deflateSync(entry.data, DEFLATE) };
  return jsonAttachment(NAMES[entry.kind], entry.kind === "rig" ? entry.rig : entry.clock);
}
