// The JSON that Drotek's IO-Star ground station loads. It is read a family of drones at a time.
import { z } from "zod";
import { IMPORT_LIMITS } from "#contract/limits/import-limits.ts";
import { someOf } from "#core/text/some-of.ts";
import { withoutPapers } from "#formats/files/entry-names.ts";
import type { Entry, FileSet } from "#formats/files/file-set.ts";
import { ImportError } from "#formats/files/import-error.ts";
import { blaming, readMembers } from "#formats/files/json-entry.ts";
import { leadingMembers } from "#formats/files/json-head.ts";
import type { JsonCursor } from "#model/shows/json-cursor.ts";
import { omitFiles } from "../show-builder/left-out-files.ts";
import type { ShowBuilder, ShowFormat, ShowHeader } from "../show-builder/show-format.ts";
import { parseDance } from "./dance.ts";

const LIMIT_NAMES = new Map([
  ["minimum_distance", "minDistanceM"],
  ["horizontal_velocity_max", "maxSpeedHorizontalMps"],
  ["velocity_up_max", "maxClimbMps"],
  ["velocity_down_max", "maxDescentMps"],
  ["acceleration_max", "maxAccelerationMps2"],
]);
const FILES_TRIED = 4;
const family = z.object({ drones: z.array(z.object({ dance: z.custom<number[]>(isBytes) })) });
const physics = z.record(z.string(), z.unknown()).catch({});

export const drotek: ShowFormat = {
  name: "Drotek JSON",
  recognises: async (fileSet) => (await showFiles(fileSet)).length > 0,
  async read(fileSet, builder) {
    const [entry = fileSet.entries[0], another] = await showFiles(fileSet);
    if (another) {
      throw new ImportError({ entry: entry.name }, `${another.name} is a show too. Import one at a time.`);
    }
    await omitFiles(
      fileSet.entries.filter((other) => other !== entry),
      builder,
    );
    return readDocument(entry, builder).catch(blaming(entry));
  },
};

async function showFiles({ entries }: FileSet): Promise<Entry[]> {
  const candidates = withoutPapers(entries);
  const found: Entry[] = [];
  for (const entry of candidates.slice(0, FILES_TRIED)) {
    if ((await leadingMembers(entry)).includes("show")) found.push(entry);
  }
  return found;
}

async function readDocument(entry: Entry, builder: ShowBuilder): Promise<ShowHeader> {
  const header: ShowHeader = {};
  async function readMember(member: string, cursor: JsonCursor): Promise<void> {
    if (member === "show") return readShowMember(cursor, entry.name, builder);
    const value = await cursor.value(member, IMPORT_LIMITS.entryBytes);
    if (member === "physic_parameters") header.limits = limitsOf(physics.parse(value), builder);
  }
  await readMembers(entry, readMember, (share) => builder.progress(share));
  builder.warn("Drones were taken to fly straight between events. The file does not hold the final landing.");
  return header;
}

async function readShowMember(cursor: JsonCursor, entry: string, builder: ShowBuilder): Promise<void> {
  for await (const member of cursor.members("show")) {
    if (member !== "families") {
      const value = await cursor.value(member, IMPORT_LIMITS.entryBytes);
      if (member === "angle_show" && typeof value === "number" && value !== 0) {
        builder.warn(`The file's angle_show of ${value} was not applied. Set the show's bearing if it needs turning.`);
      }
      continue;
    }
    for await (const index of cursor.elements("show.families")) {
      const label = `show.families[${index}]`;
      const { data } = family.safeParse(await cursor.value(label, IMPORT_LIMITS.entryBytes));
      const broken = (cause: string): ImportError => new ImportError({ entry }, `${label}${cause}. Export it again.`);
      if (!data) throw broken(" is not a list of drones, each with a dance of bytes from 0 to 255");
      for (const [place, { dance }] of data.drones.entries()) {
        const brokenDance = (cause: string): ImportError => broken(`.drones[${place}].dance ${cause}`);
        await builder.addDrone(undefined, parseDance(Uint8Array.from(dance), brokenDance, builder));
      }
    }
  }
}

function isBytes(value: unknown): boolean {
  return Array.isArray(value) && value.every((byte) => typeof byte === "number" && (byte & 0xff) === byte);
}

function limitsOf(parameters: Record<string, unknown>, builder: ShowBuilder): Record<string, number> {
  const limits: Record<string, number> = {};
  const unapplied: string[] = [];
  for (const [theirs, value] of Object.entries(parameters)) {
    const ours = LIMIT_NAMES.get(theirs);
    if (ours && typeof value === "number" && value > 0 && Number.isFinite(value)) limits[ours] = value;
    else if (value !== null) unapplied.push(theirs.slice(0, 40));
  }
  if (unapplied.length > 0) builder.omit({ code: "limitsNotApplied", params: { names: someOf(unapplied) } });
  return limits;
}
