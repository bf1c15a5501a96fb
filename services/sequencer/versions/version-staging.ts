import { join } from "node:path";
import type { ShowStaging } from "#contract/api/staging-schemas.ts";
import { codeOf } from "#core/errors/caught.ts";
import { STAGING_PARTS, STAGING_RULES, stagingOf } from "#model/staging/staging.ts";
import type { Manifest } from "../curve-store/manifest.ts";
import type { ShowFolder } from "../curve-store/show-folder.ts";
import { readStagingFile, stagingFileOf, writeStagingFile } from "../curve-store/staging-files.ts";
import { unreadableData } from "../library/refusals.ts";

/** Puts away what the loaded version's file brought, and takes `brought` in its place. What users added stays. */
export async function swapStaging(folder: ShowFolder, brought: ShowStaging): Promise<Pick<Manifest, "staging">> {
  const kept = await folder.staging.readAll(STAGING_PARTS.filter((part) => STAGING_RULES[part].versions));
  const putAway = stagingOf((part) => {
    const value = kept[part];
    return value && STAGING_RULES[part].versions?.ofFile(value);
  });
  const path = join(folder.path, stagingFileOf(folder.manifest.version.number));
  if (Object.keys(putAway).length > 0) await writeStagingFile(path, putAway, folder.idShift);
  return folder.staging.write(
    stagingOf((part) =>
      kept[part] || brought[part] ? STAGING_RULES[part].versions?.withFile(kept[part], brought[part]) : undefined,
    ),
  );
}

export function stagingOfVersion(folder: ShowFolder, version: number): Promise<ShowStaging> {
  const path = join(folder.path, stagingFileOf(version));
  return readStagingFile(path, folder.idShift).catch((error: unknown) => {
    if (codeOf(error) === "ENOENT") return {};
    throw unreadableData(path);
  });
}
