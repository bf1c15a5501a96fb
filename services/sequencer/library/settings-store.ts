import { dropZoneForCopy, type ShowSettings } from "#model/shows/show-settings.ts";
import type { ShowSummary } from "#proto";
import type { DataFolder } from "#runtime/storage/data-folder.ts";
import type { Library } from "./library.ts";
import { SettingsMigration } from "./settings-migration.ts";

/** The limits, slots and drop zone of shows of any kind. They are in the show's folder, or in the recording's file. */
export class SettingsStore {
  readonly #library: Library;
  readonly #migration: SettingsMigration;
  readonly #listeners: Array<{ part: keyof ShowSettings; listener: (showId: string) => void }> = [];

  static async open(data: DataFolder, library: Library): Promise<SettingsStore> {
    return new SettingsStore(library, await SettingsMigration.start(data, library));
  }

  private constructor(library: Library, migration: SettingsMigration) {
    this.#library = library;
    this.#migration = migration;
  }

  /** Throws a 404 if there is no such show, and a 409 if they are damaged. */
  async read<Part extends keyof ShowSettings>(showId: string, part: Part): Promise<ShowSettings[Part]> {
    const { store } = this.#library.find(showId);
    const unmoved = await this.#migration.move(showId, part);
    return (await store.settingsOf(showId))[part] ?? unmoved[part];
  }

  /** Durable when it resolves. `change` may throw. */
  async change<Part extends keyof ShowSettings>(
    showId: string,
    part: Part,
    change: (value: ShowSettings[Part]) => NonNullable<ShowSettings[Part]>,
  ): Promise<ShowSettings[Part]> {
    const { store } = this.#library.find(showId);
    const unmoved = await this.#migration.move(showId, part);
    const settings = await store.changeSettings(showId, (was) => ({ [part]: change(was[part] ?? unmoved[part]) }));
    for (const each of this.#listeners) if (each.part === part) each.listener(showId);
    return settings[part];
  }

  /** The slots, drop zone and permit inputs, for an export or a bake. */
  async forCopyOf({ id, revision }: ShowSummary): Promise<Pick<ShowSettings, "slots" | "dropZone" | "permit">> {
    const [slots, dropZone] = [await this.read(id, "slots"), await this.read(id, "dropZone")];
    const permit = await this.read(id, "permit");
    return { slots, permit, dropZone: dropZone?.conditions ? dropZoneForCopy(dropZone, revision) : undefined };
  }

  onChange(part: keyof ShowSettings, listener: (showId: string) => void): void {
    this.#listeners.push({ part, listener });
  }
}
