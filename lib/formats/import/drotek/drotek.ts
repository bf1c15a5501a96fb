// The JSON that Drotek's IO-Star ground station loads. It is read a family of drones at a time.

import { z } from "zod";
import { IMPORT_LIMITS } from "#contract/limits/import-limits.ts";
import { listParams } from "#contract/messages/define-messages.ts";
import { importMessages } from "#contract/messages/show-import.ts";
import { vendorMessages } from "#contract/messages/vendor-import.ts";
import { withoutCompanions } from "#formats/files/entry-names.ts";
import type { Entry, FileSet } from "#formats/files/file-set.ts";
import { ImportError } from "#formats/files/import-error.ts";
import type { JsonCursor } from "#formats/json/json-cursor.ts";
import { entriesWithMember, namingFile, readMembers } from "#formats/json/json-entry.ts";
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
    if (another) throw new ImportError(entry.name, importMessages.secondShowInFiles({ other: another.name }));
    const others = fileSet.entries.filter((other) => other !== entry);
    await omitFiles(others, builder);
    return readDocument(entry, builder).catch(namingFile(entry));
  },
};

function showFiles({ entries }: FileSet): Promise<Entry[]> {
  return entriesWithMember(withoutCompanions(entries).slice(0, FILES_TRIED), ["show"]);
}

async function readDocument(entry: Entry, builder: ShowBuilder): Promise<ShowHeader> {
  const header: ShowHeader = {};
  async function readMember(member: string, cursor: JsonCursor): Promise<void> {
    if (member === "show") return readShowMember(cursor, entry.name, builder);
    const value = await cursor.value(member, IMPORT_LIMITS.entryBytes);
    if (member === "physic_parameters") header.limits = limitsOf(physics.parse(value), builder);
  }
  await readMembers(entry, readMember, (share) => builder.progress(share));
  builder.warn(vendorMessages.drotekMotionAssumed());
  return header;
}

async function readShowMember(cursor: JsonCursor, entry: string, builder: ShowBuilder): Promise<void> {
  for await (const member of cursor.members("show")) {
    if (member !== "families") {
      const value = await cursor.value(member, IMPORT_LIMITS.entryBytes);
      if (member === "angle_show" && typeof value === "number" && value !== 0) {
        builder.warn(vendorMessages.drotekAngleNotApplied({ angle: value }));
      }
      continue;
    }
    for await (const index of cursor.elements("show.families")) {
      const label = `show.families[${index}]`;
      const { data } = family.safeParse(await cursor.value(label, IMPORT_LIMITS.entryBytes));
      if (!data) throw new ImportError(entry, vendorMessages.drotekBadFamily({ path: label }));
      for (const [place, { dance }] of data.drones.entries()) {
        const source = { entry, path: `${label}.drones[${place}].dance` };
        await builder.addDrone(undefined, parseDance(Uint8Array.from(dance), source, builder));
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
  if (unapplied.length > 0) builder.omit({ code: "limitsNotApplied", params: listParams("names", unapplied) });
  return limits;
}
