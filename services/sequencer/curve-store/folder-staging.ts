import { stat } from "node:fs/promises";
import { join } from "node:path";
import type { ShowStaging, Staged, StagingPart } from "#contract/api/staging-schemas.ts";
import { STAGING_PARTS } from "#model/staging/staging.ts";
import type { DataFolder } from "#runtime/storage/data-folder.ts";
import { unreadableData } from "../library/refusals.ts";
import type { Manifest } from "./manifest.ts";
import { dmxTakeFileOf, partFileOf, readStagingFile, type StagingEntries, writeParts } from "./staging-files.ts";

/** The staging in one show's folder. Hold the folder's `mutex` while calling its methods. */
export class FolderStaging {
  readonly #data: DataFolder;
  readonly #folder: { path: string; manifest: Manifest; idShift: number };
  /** Keyed by the manifest's own entries, so that a value is dropped with the entry that it was read for. */
  #cache = new WeakMap<StagingEntries[string], ShowStaging>();

  constructor(data: DataFolder, folder: { path: string; manifest: Manifest; idShift: number }) {
    this.#data = data;
    this.#folder = folder;
  }

  /** 0 for a part that it has never had. */
  revisionOf(part: StagingPart): number {
    return this.#folder.manifest.staging?.[part]?.revision ?? 0;
  }

  /** Throws a 409 if its file is missing or damaged. */
  async read<Part extends StagingPart>(part: Part): Promise<Staged<Part> | undefined> {
    const entry = this.#folder.manifest.staging?.[part];
    if (!entry) return undefined;
    const path = join(this.#folder.path, partFileOf(part, entry));
    const staging =
      this.#cache.get(entry) ?? (await readStagingFile(path, this.#folder.idShift).catch(() => undefined));
    if (!staging) throw unreadableData(path);
    this.#cache.set(entry, staging);
    return staging[part];
  }

  /** Unset if it has no DMX take. Throws a 409 if the file is missing or cut short. */
  async dmxTakeFile(): Promise<{ path: string; sizeBytes: number } | undefined> {
    const [take, entry] = [await this.read("dmxTake"), this.#folder.manifest.staging?.dmxTake];
    if (!take?.spans.length || !entry) return undefined;
    const path = join(this.#folder.path, dmxTakeFileOf(entry));
    if ((await stat(path).catch(() => undefined))?.size !== take.sizeBytes) throw unreadableData(path);
    return { path, sizeBytes: take.sizeBytes };
  }

  async readAll(parts = STAGING_PARTS): Promise<ShowStaging> {
    const values = await Promise.all(parts.map(async (part) => [part, await this.read(part)]));
    return Object.fromEntries(values.filter(([, value]) => value));
  }

  /** Nothing changes until the result is in the manifest. */
  async write(given: ShowStaging): Promise<Pick<Manifest, "staging">> {
    const { path, manifest, idShift } = this.#folder;
    const staging = await this.#data.storing(path, () => writeParts(path, given, manifest.staging, idShift));
    for (const part of STAGING_PARTS) if (given[part]) this.#cache.set(staging[part], { [part]: given[part] });
    return { staging };
  }

  unload(): void {
    this.#cache = new WeakMap();
  }
}
