// Verge Aero's VVIZ: one JSON document, which may be longer than a string can be, so it is read a drone at a time.
import type { z } from "zod";
import { describeIssue, quote } from "#contract/api/describe-issue.ts";
import { fittedName } from "#contract/api/fitted-name.ts";
import { geoLocation } from "#contract/api/geo-schemas.ts";
import { SHOW_LIMITS } from "#contract/limits/enums.ts";
import { ImportError } from "#contract/limits/import-error.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { Bundle, Entry } from "#formats/files/bundle.ts";
import { utf8Stream } from "#formats/files/entry-text.ts";
import { blaming, readMembers } from "#formats/files/json-entry.ts";
import { leadingMembers } from "#formats/files/json-head.ts";
import { GENERATOR } from "#formats/files/own-ids.ts";
import { CURVE_LIMITS } from "#model/curves/limits.ts";
import type { JsonCursor } from "#model/shows/json-cursor.ts";
import { omitFiles } from "../reader/left-out-files.ts";
import type { Reading, ShowFormat, ShowHeader } from "../reader/show-format.ts";
import { addPerformance } from "./performance.ts";
import { performance, type Settings, settings, type Timing, timing } from "./schemas.ts";

const ENTRIES_TRIED = 16;
/** A long list of tags may hide `performances`. */
const TELLTALES = ["performances", "defaultPositionRate", "defaultColorRate", "eventTags"];
/** Such as "Verge_X1". Verge's exporter holds a colour for its `frames`, where Drotek's waits that long before it. */
const VERGE_AIRFRAME = /verge/i;
const FRAMES_WARNINGS = {
  delay:
    "VVIZ's `frames` was read as the delay before a colour. If colours come at wrong times, set vvizFrames to hold.",
  hold: "VVIZ's `frames` was read as how long a colour holds. If colours come at wrong times, set vvizFrames to delay.",
};

export const vviz: ShowFormat = {
  name: "VVIZ",

  recognises: async (bundle) => (await documentsIn(bundle)).length > 0,

  async read(bundle, reading) {
    const [entry, second] = await documentsIn(bundle);
    if (!entry) throw new ImportError({ entry: bundle.name }, "It holds no VVIZ document. Export the show again.");
    if (second) throw new ImportError({ entry: second.name }, `${entry.name} is a show too. Import one at a time.`);
    if (bundle.entries.length > 1) reading.warn(`Only ${entry.name} was read; the other files were left out.`);
    await omitFiles(
      bundle.entries.filter((other) => other !== entry),
      reading,
    );
    return readDocument(entry, reading).catch(blaming(entry));
  },
};

async function documentsIn({ entries }: Bundle): Promise<Entry[]> {
  const documents: Entry[] = [];
  for (const entry of entries.slice(0, ENTRIES_TRIED)) {
    if ((await leadingMembers(entry)).some((member) => TELLTALES.includes(member))) documents.push(entry);
  }
  return documents;
}

async function readDocument(entry: Entry, reading: Reading): Promise<ShowHeader> {
  let known: Timing | undefined;
  let isVerge = false;
  const visit: Visit = async (value, index, before) => {
    known ??= await timingOf(entry, before);
    const drone = checked(performance, value, ["performances", index]);
    isVerge ||= VERGE_AIRFRAME.test(drone.agentDescription.airframe);
    const frames = reading.options.vvizFrames ?? (isVerge ? "hold" : "delay");
    reading.warn(FRAMES_WARNINGS[frames]);
    const interpretation = { timing: known, frames, warn: reading.warn, omit: reading.omit };
    const ownId = before.generator === GENERATOR ? drone.id : undefined;
    await reading.addDrone(undefined, (keys) => addPerformance(keys, drone, interpretation), ownId);
  };
  const members = await walk(entry, visit, (share) => reading.progress(share));
  if (!known) throw new RequestFailure(400, "It has no performances, so no drones. Export the show again.");
  return headerOf(checked(settings, members), reading);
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

/** Rates and the offset may follow the drones. A search of the bytes mostly saves parsing it all twice. */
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
  throw new RequestFailure(400, describeIssue({ ...issue, path: [...path, ...issue.path] }, root));
}

function headerOf(
  { version, performanceName, eventTags, globalReferenceFrame }: Settings,
  reading: Reading,
): ShowHeader {
  if (version !== undefined && Math.trunc(Number(version)) !== 1) {
    reading.warn(`The file is of VVIZ version ${quote(version)}, and was read as 1.0.`);
    reading.omit({ code: "versionUnknown", params: { version: quote(version) } });
  }
  const tags = (eventTags ?? []).filter(({ time }) => time >= 0 && time <= SHOW_LIMITS.durationS);
  if (tags.length < (eventTags?.length ?? 0)) reading.warn("Event tags outside the show's time were left out.");
  const cues = tags.map(({ time, tagID, tagType }) => ({
    timeS: time,
    name: asName(tagID) ?? asName(tagType) ?? "Cue",
  }));
  const header: ShowHeader = { name: asName(performanceName), cues: cues.sort((a, b) => a.timeS - b.timeS) };

  // Writers that have no location put zeros.
  const { lat, lon, alt } = globalReferenceFrame ?? {};
  if (!lat && !lon) return header;
  const location = geoLocation.safeParse({ latitude: lat, longitude: lon, altitudeM: alt ?? undefined });
  if (!location.success) reading.warn("globalReferenceFrame is no place on Earth, and was left out.");
  return { ...header, location: location.data };
}

function asName(value: unknown): string | undefined {
  return typeof value === "string" ? fittedName(value) : undefined;
}
