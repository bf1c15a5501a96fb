// What a user can change of a recording, but for its plan. It is kept beside the file.
import { join } from "node:path";
import { z } from "zod";
import { cues, name } from "../../../lib/api/show-schemas.ts";
import type { DataFolder, StoredDocument } from "../../../lib/storage/data-folder.ts";
import { remove } from "../../../lib/storage/discard.ts";

export const RECORDINGS_FOLDER = "recordings";
const FORMAT = 1;

const label = z.object({ name, cues, revision: z.int().positive() });
export type Label = z.infer<typeof label>;

export function openLabel(data: DataFolder, id: string): Promise<StoredDocument<Label>> {
  return data.open(fileOf(id), FORMAT, label);
}

export async function removeLabel(data: DataFolder, id: string): Promise<void> {
  const path = join(data.path, fileOf(id));
  await remove(path);
  data.noteUnreadable(path, false);
}

function fileOf(id: string): string {
  return join(RECORDINGS_FOLDER, `${id}.json`);
}
