// Our own format: a show of curves as JSON, read and written a section at a time.

import { z } from "zod";
import { AUDIO_LIMIT_BYTES, type ShowExtras, showExtras, tooLargeFile } from "#contract/api/import-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { cues, name } from "#contract/api/show-schemas.ts";
import { quote } from "#contract/api/validation-issues.ts";
import { DMX_TAKE_LIMITS } from "#contract/limits/dmx-take-limits.ts";
import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { jsonMessages } from "#contract/messages/json.ts";
import { documentMessages } from "#contract/messages/show-document.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { sectionDocumentOf } from "#model/curves/keys.ts";
import { CURVE_LIMITS } from "#model/curves/limits.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";
import { SectionPacker } from "#model/curves/section-packer.ts";
import { checkAltitudeOrder } from "#model/limits/altitude-order.ts";
import { limitsOfFile } from "#model/limits/file-limits.ts";
import { checkSlotRows } from "#model/shows/slot-rows.ts";
import { takeTooLarge } from "../dmx-take/take-file.ts";
import { JsonCursor } from "../json/json-cursor.ts";
import { packSection, refusal, trackLabelOf, unknownField } from "./section-document.ts";

/** Room for the most cues with the longest names, all escaped. */
const HEADING_BYTES = 16 * 2 ** 20;
/** The same for the names of the most drones. */
const EXTRA_BYTES = 96 * 2 ** 20;
const CHUNK_CHARACTERS = 1 << 16;
const heading = z.object({ name, cues: cues.default([]), ...showExtras.shape });

/** With the bytes of the files of its audio and its DMX take, if it has them. */
export type DocumentShow = CurveShow & ShowExtras & { audioData?: Uint8Array[]; dmxTakeData?: Uint8Array[] };

/**
 * Throws a 400 that says what is wrong and where, or a 413 beyond a limit. It then leaves `chunks` open and unread:
 * closing a request would cut off the answer to it.
 */
export async function readShowDocument(chunks: AsyncIterable<Uint8Array>): Promise<DocumentShow> {
  const cursor = new JsonCursor(withinSizeLimit(chunks));
  const fields: Record<string, unknown> = {};
  const files: Pick<DocumentShow, "audioData" | "dmxTakeData"> = {};
  let tracks: CurveShow["tracks"] | undefined;
  await cursor.skipByteOrderMark();
  for await (const field of cursor.members(jsonMessages.jsonDocument())) {
    if (field === "name" || field === "cues") fields[field] = await cursor.value(field, HEADING_BYTES);
    else if (field === "tracks") tracks = await readTracks(cursor);
    else if (field === "audioData" || field === "dmxTakeData") Object.assign(files, await readFile(cursor, field));
    else if (Object.hasOwn(showExtras.shape, field)) fields[field] = await cursor.value(field, EXTRA_BYTES);
    else throw unknownField(jsonMessages.jsonDocument(), field);
  }
  await cursor.end();
  const { name, cues, ...extras } = parseRequest(heading, fields);
  if (!tracks) throw new RequestFailure(400, documentMessages.documentListMissing({ member: "tracks" }));
  const show = { name, cues: cues.toSorted((a, b) => a.timeS - b.timeS), tracks, ...extras };
  const { slots = [], limits = {} } = extras;
  checkAltitudeOrder(limitsOfFile({ limits }), limits, "limits.");
  checkSlotRows(
    slots,
    Uint16Array.from(slots, ({ slot }) => slot),
  );
  return { ...show, ...files };
}

/** An empty list is no file. */
async function readFile(cursor: JsonCursor, field: "audioData" | "dmxTakeData"): Promise<object> {
  const [mostBytes, tooLarge] =
    field === "audioData" ? [AUDIO_LIMIT_BYTES, tooLargeFile("audio")] : [DMX_TAKE_LIMITS.bytes, takeTooLarge()];
  const pieces: Uint8Array[] = [];
  let sizeBytes = 0;
  for await (const index of cursor.elements(field)) {
    const member = `${field}[${index}]`;
    const text = await cursor.value(member, HEADING_BYTES);
    if (typeof text !== "string") throw new RequestFailure(400, documentMessages.documentAudioNotText({ member }));
    pieces.push(Buffer.from(text, "base64"));
    sizeBytes += pieces[pieces.length - 1].length;
    if (sizeBytes > mostBytes) throw new RequestFailure(413, tooLarge);
  }
  return pieces.length > 0 ? { [field]: pieces } : {};
}

/** One section per line. The round trip is lossless: every number reads back exactly. */
export function* writeShowDocument(
  { name, cues, tracks }: CurveShow,
  extras: ShowExtras = {},
  audioData: Uint8Array[] = [],
  ending = "}\n",
): Iterable<Uint8Array> {
  const plainCues = cues.map(({ timeS, name }) => ({ timeS, name }));
  let text = `${JSON.stringify({ name, cues: plainCues, ...extras }).slice(0, -1)},"tracks":[`;
  for (const [index, track] of tracks.entries()) {
    text += `${index > 0 ? "," : ""}\n{"name":${JSON.stringify(track.name)},"sections":[`;
    for (const [position, section] of track.sections.entries()) {
      text += `${position > 0 ? "," : ""}\n${JSON.stringify(sectionDocumentOf(section))}`;
      if (text.length < CHUNK_CHARACTERS) continue;
      yield Buffer.from(text);
      text = "";
    }
    text += "]}";
  }
  for (const [index, piece] of audioData.entries()) {
    yield Buffer.from(`${text}${index > 0 ? "," : '],"audioData":['}\n"${Buffer.from(piece).toString("base64")}"`);
    text = "";
  }
  yield Buffer.from(`${text}]${ending}`);
}

/** A DMX take may be too large for memory, so it is read as it is written. */
export async function* writeShowDocumentWithTake(
  show: CurveShow,
  extras: ShowExtras,
  audioData: Uint8Array[],
  openTake: () => AsyncIterable<Buffer>,
): AsyncGenerator<Uint8Array> {
  yield* writeShowDocument(show, extras, audioData, ',"dmxTakeData":[');
  let separator = "";
  for await (const piece of openTake()) {
    yield Buffer.from(`${separator}\n"${piece.toString("base64")}"`);
    separator = ",";
  }
  yield Buffer.from("]}\n");
}

async function readTracks(cursor: JsonCursor): Promise<CurveShow["tracks"]> {
  const packer = new SectionPacker();
  const tracks: Array<{ name: string; first: number; end: number }> = [];
  let sectionCount = 0;

  async function readSections(place: CodedMessage): Promise<void> {
    const positionOf = new Map<number, number>();
    for await (const position of cursor.elements(documentMessages.documentMember({ place, member: "sections" }))) {
      const section = documentMessages.documentSection({ place, index: position });
      const droneId = packSection(await cursor.value(section, CURVE_LIMITS.sectionBytes), place, packer, section);
      const first = positionOf.get(droneId);
      if (first !== undefined) {
        const drone = documentMessages.documentDrone({ place, droneId });
        throw refusal(drone, documentMessages.documentDroneTwice({ first, second: position }));
      }
      positionOf.set(droneId, position);
      checkLimit(++sectionCount, CURVE_LIMITS.sections, documentMessages.documentTooManySections);
      checkLimit(packer.keyCount, CURVE_LIMITS.keys, documentMessages.documentTooManyKeys);
    }
  }

  for await (const index of cursor.elements("tracks")) {
    checkLimit(index + 1, CURVE_LIMITS.tracks, documentMessages.documentTooManyTracks);
    const first = sectionCount;
    let name = "";
    let hasSections = false;
    for await (const field of cursor.members(trackLabelOf(index))) {
      if (field === "name") name = await readTrackName(cursor, trackLabelOf(index));
      else if (field === "sections") await readSections(trackLabelOf(index, name));
      else throw unknownField(trackLabelOf(index, name), field);
      hasSections ||= field === "sections";
    }
    if (!hasSections) {
      throw refusal(trackLabelOf(index, name), documentMessages.documentListMissing({ member: "sections" }));
    }
    tracks.push({ name, first, end: sectionCount });
  }
  const sections = packer.finish();
  return tracks.map(({ name, first, end }) => ({ name, sections: sections.slice(first, end) }));
}

async function readTrackName(cursor: JsonCursor, place: CodedMessage): Promise<string> {
  const { nameLength } = SHOW_LIMITS;
  const name = await cursor.value(documentMessages.documentMember({ place, member: "name" }), HEADING_BYTES);
  if (typeof name === "string" && name.length <= nameLength) return name;
  throw refusal(place, documentMessages.documentBadTrackName({ value: quote(name), most: nameLength }));
}

async function* withinSizeLimit(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    checkLimit(bytes, CURVE_LIMITS.documentBytes, documentMessages.documentTooManyBytes);
    yield chunk;
  }
}

function checkLimit(count: number, most: number, message: (params: { most: number }) => CodedMessage): void {
  if (count > most) throw new RequestFailure(413, message({ most }));
}
