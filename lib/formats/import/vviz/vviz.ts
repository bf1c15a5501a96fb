// Verge Aero's VVIZ: one JSON document, which may be longer than a string can be, so it is read a drone at a time.

import type { z } from "zod";
import { fittedName } from "#contract/api/fitted-name.ts";
import { geoLocation } from "#contract/api/geo-schemas.ts";
import { issueFailure, quote } from "#contract/api/validation-issues.ts";
import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { importMessages } from "#contract/messages/show-import.ts";
import { vendorMessages } from "#contract/messages/vendor-import.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { GENERATOR } from "#formats/export/drone-id-marks.ts";
import { utf8Stream } from "#formats/files/entry-text.ts";
import type { Entry, FileSet } from "#formats/files/file-set.ts";
import { ImportError } from "#formats/files/import-error.ts";
import type { JsonCursor } from "#formats/json/json-cursor.ts";
import { entriesWithMember, namingFile, readMembers } from "#formats/json/json-entry.ts";
import { CURVE_LIMITS } from "#model/curves/limits.ts";
import { omitFiles } from "../show-builder/left-out-files.ts";
import type { ShowBuilder, ShowFormat, ShowHeader } from "../show-builder/show-format.ts";
import { addPerformance } from "./performance.ts";
import { effectsOf } from "./pyro.ts";
import { performance, type Settings, settings, type Timing, timing } from "./schemas.ts";

const ENTRIES_TRIED = 16;
/** Any of these identifies VVIZ: a long list of tags may push `performances` beyond the bytes that are examined. */
const IDENTIFYING_MEMBERS = ["performances", "defaultPositionRate", "defaultColorRate", "eventTags"];
/** Such as "Verge_X1". Verge's exporter holds a colour for its `frames`, where Drotek's waits that long before it. */
const VERGE_AIRFRAME = /verge/i;
const FRAMES_WARNINGS = { delay: vendorMessages.vvizFramesAsDelay(), hold: vendorMessages.vvizFramesAsHold() };

export const vviz: ShowFormat = {
  name: "VVIZ",

  recognises: async (fileSet) => (await documentsIn(fileSet)).length > 0,

  async read(fileSet, builder) {
    const [entry = fileSet.entries[0], second] = await documentsIn(fileSet);
    if (second) throw new ImportError(second.name, importMessages.secondShowInFiles({ other: entry.name }));
    const others = fileSet.entries.filter((other) => other !== entry);
    if (others.length > 0) builder.warn(vendorMessages.vvizOtherFilesLeftOut({ name: entry.name }));
    await omitFiles(others, builder);
    return readDocument(entry, builder).catch(namingFile(entry));
  },
};

function documentsIn({ entries }: FileSet): Promise<Entry[]> {
  return entriesWithMember(entries.slice(0, ENTRIES_TRIED), IDENTIFYING_MEMBERS);
}

async function readDocument(entry: Entry, builder: ShowBuilder): Promise<ShowHeader> {
  let known: Timing | undefined;
  let isVerge = false;
  const visit: Visit = async (value, index, before) => {
    known ??= await timingOf(entry, before);
    const drone = checked(performance, value, ["performances", index]);
    isVerge ||= VERGE_AIRFRAME.test(drone.agentDescription.airframe);
    const frames = builder.options.vvizFrames ?? (isVerge ? "hold" : "delay");
    builder.warn(FRAMES_WARNINGS[frames]);
    const interpretation = { timing: known, frames, warn: builder.warn, omit: builder.omit };
    const ownId = before.generator === GENERATOR ? drone.id : undefined;
    await builder.addDrone(undefined, (keys) => addPerformance(keys, drone, interpretation), ownId);
    builder.addEffects(effectsOf(drone));
  };
  const members = await walk(entry, visit, (share) => builder.progress(share));
  if (!known) throw new RequestFailure(400, vendorMessages.vvizNoPerformances());
  return headerOf(checked(settings, members), builder);
}

type Members = Record<string, unknown>;

/** Gets each performance, and the settings that came before it. */
type Visit = (value: unknown, index: number, before: Members) => Promise<void>;

/** Returns the document's settings. */
async function walk(entry: Entry, visit?: Visit, onProgress?: (share: number) => void): Promise<Members> {
  const members: Members = {};
  async function readMember(name: string, cursor: JsonCursor): Promise<void> {
    if (name !== "performances") {
      const value = await cursor.value(quote(name), CURVE_LIMITS.sectionBytes);
      if (Object.hasOwn(settings.shape, name)) members[name] = value;
      return;
    }
    for await (const index of cursor.elements(name)) {
      const value = await cursor.value(`${name}[${index}]`, CURVE_LIMITS.sectionBytes);
      await visit?.(value, index, members);
    }
  }
  await readMembers(entry, readMember, onProgress);
  return members;
}

/** Rates and the offset may follow the drones. A byte search for their names usually avoids a second parse. */
async function timingOf(entry: Entry, before: Members): Promise<Timing> {
  const missing = Object.keys(timing.shape).filter((name) => !(name in before));
  const comesLater = missing.length > 0 && (await mentions(entry, missing));
  return checked(settings, comesLater ? await walk(entry) : before);
}

async function mentions(entry: Entry, words: string[]): Promise<boolean> {
  const overlap = Math.max(...words.map(({ length }) => length));
  let text = Buffer.alloc(0);
  for await (const chunk of utf8Stream(entry)) {
    text = Buffer.concat([text.subarray(-overlap), chunk]);
    if (words.some((word) => text.includes(word))) return true;
  }
  return false;
}

function checked<Schema extends z.ZodType>(schema: Schema, value: unknown, path: PropertyKey[] = []): z.infer<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const root = path.reduceRight((inner, key) => ({ [key]: inner }), value);
  throw issueFailure({ ...issue, path: [...path, ...issue.path] }, root);
}

function headerOf(
  { version, performanceName, eventTags, globalReferenceFrame }: Settings,
  builder: ShowBuilder,
): ShowHeader {
  if (version !== undefined && Math.trunc(Number(version)) !== 1) {
    builder.warn(vendorMessages.vvizVersionUnknown({ version: quote(version) }));
    builder.omit({ code: "versionUnknown", params: { version: quote(version) } });
  }
  const tags = (eventTags ?? []).filter(({ time }) => time >= 0 && time <= SHOW_LIMITS.durationS);
  if (tags.length < (eventTags?.length ?? 0)) builder.warn(vendorMessages.vvizTagsLeftOut());
  const asName = (value: unknown) => (typeof value === "string" ? fittedName(value, builder.warn) : undefined);
  const cues = tags.map(({ time, tagID, tagType }) => ({
    timeS: time,
    name: asName(tagID) ?? asName(tagType) ?? "Cue",
  }));
  const header: ShowHeader = { name: asName(performanceName), cues: cues.sort((a, b) => a.timeS - b.timeS) };

  // Writers that have no location put zeros.
  const { lat, lon, alt } = globalReferenceFrame ?? {};
  if (!lat && !lon) return header;
  const location = geoLocation.safeParse({ latitude: lat, longitude: lon, altitudeM: alt ?? undefined });
  if (!location.success) builder.warn(vendorMessages.vvizLocationLeftOut());
  return { ...header, location: location.data };
}
