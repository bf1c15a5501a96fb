// Released versions kept a show's settings in `<folder>/<id>.json`. Each file is moved into its show, once.

import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { Mutex } from "#core/time/mutex.ts";
import { type ShowSettings, showSettings } from "#model/shows/show-settings.ts";
import type { DataFolder } from "#runtime/storage/data-folder.ts";
import { discard } from "#runtime/storage/discard.ts";
import type { Library } from "./library.ts";
import { unreadableData } from "./refusals.ts";

const FOLDERS = { limits: "limits", slots: "slots", dropZone: "drop-zones" };
const PARTS = Object.keys(FOLDERS) as Array<keyof typeof FOLDERS>;
const FORMAT = 1;
const OLD_FILES = {
  limits: showSettings.shape.limits
    .unwrap()
    .transform((old): ShowSettings => ({ limits: { ...old, awaitsTie: true } })),
  slots: showSettings.shape.slots.transform((slots): ShowSettings => ({ slots })),
  dropZone: showSettings.shape.dropZone.transform((dropZone): ShowSettings => ({ dropZone })),
};

export class SettingsMigration {
  readonly #data: DataFolder;
  readonly #library: Library;
  /** The files not migrated yet, relative to the data folder. One whose show is missing stays. */
  readonly #left = new Set<string>();
  readonly #mutex = new Mutex();

  /** Resolves once the listed shows are migrated. A recording that is listed later is migrated then. */
  static async start(data: DataFolder, library: Library): Promise<SettingsMigration> {
    const migration = new SettingsMigration(data, library);
    for (const folder of Object.values(FOLDERS)) {
      const files = await readdir(join(data.path, folder)).catch(() => []);
      for (const file of files) migration.#left.add(join(folder, file));
    }
    const begun = new Set<string>();
    const begin = async (id: string): Promise<void> => {
      if (begun.has(id)) return;
      begun.add(id);
      // A failure is already reported as a problem, and is retried when the settings are read.
      await Promise.allSettled(PARTS.map((part) => migration.move(id, part)));
    };
    library.onChange((id) => void (library.has(id) ? begin(id) : migration.#forget(id)));
    await Promise.all(library.list().map(({ id }) => begin(id)));
    return migration;
  }

  private constructor(data: DataFolder, library: Library) {
    this.#data = data;
    this.#library = library;
  }

  /** Resolves to the settings that could not be moved, as on a full disk. Throws a 409 if the file is damaged. */
  async move(id: string, wanted: keyof ShowSettings): Promise<ShowSettings> {
    const part = PARTS.find((each) => each === wanted);
    if (!part) return {};
    const name = join(FOLDERS[part], `${id}.json`);
    if (!this.#left.has(name)) return {};
    return this.#mutex.run(async () => {
      const { initial } = await this.#data.open(name, FORMAT, OLD_FILES[part]);
      const path = join(this.#data.path, name);
      if (!initial && (await readdir(join(this.#data.path, FOLDERS[part]))).includes(`${id}.json`)) {
        throw unreadableData(path);
      }
      try {
        // After a crash before the file was removed, the show has it already.
        if (initial) await this.#library.find(id).store.changeSettings(id, (was) => (was[part] ? {} : initial));
      } catch {
        return initial ?? {};
      }
      await this.#remove(name);
      return {};
    });
  }

  async #forget(id: string): Promise<void> {
    for (const folder of Object.values(FOLDERS)) await this.#remove(join(folder, `${id}.json`));
  }

  async #remove(name: string): Promise<void> {
    if (!this.#left.delete(name)) return;
    await discard(join(this.#data.path, name));
    this.#data.noteUnreadable(join(this.#data.path, name), false);
  }
}
