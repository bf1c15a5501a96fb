// The files beside a show that were not read. Those that may hold drones or fences become an omission.

import { listParams } from "#contract/messages/define-messages.ts";
import { isCompanion, isNamedLikeFlightOrFence } from "#formats/files/entry-names.ts";
import { headText } from "#formats/files/entry-text.ts";
import type { Entry } from "#formats/files/file-set.ts";
import { isZip } from "#formats/files/zip-directory.ts";
import { leadingMembers } from "#formats/json/json-entry.ts";
import type { ShowBuilder } from "./show-format.ts";

const SHOW_OR_FENCE_MEMBERS = ["swarm", "performances", "show", "tracks", "features", "geoFence"];
const ROW_OF_NUMBERS = /^\s*([-+\d.]+[ \t,;]+){3}[-+\d.]/m;
const HEAD_BYTES = 1024;
const NAMES_LISTED = 5;

export async function omitFiles(leftOut: Entry[], builder: Pick<ShowBuilder, "omit">): Promise<void> {
  const names: string[] = [];
  for (const entry of leftOut) if (await mayHoldFlightOrFence(entry)) names.push(entry.name);
  if (names.length > 0) builder.omit({ code: "filesLeftOut", params: listParams("names", names, NAMES_LISTED) });
}

async function mayHoldFlightOrFence(entry: Entry): Promise<boolean> {
  if (isNamedLikeFlightOrFence(entry.name)) return true;
  if (isCompanion(entry.name)) return false;
  if ((await isZip(entry)) || ROW_OF_NUMBERS.test(await headText(entry, HEAD_BYTES))) return true;
  return (await leadingMembers(entry)).some((member) => SHOW_OR_FENCE_MEMBERS.includes(member));
}
