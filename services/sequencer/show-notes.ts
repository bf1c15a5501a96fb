import { dropZoneForCopy, type Notes } from "#model/shows/notes.ts";
import type { ShowSummary } from "#proto";
import type { DataFolder } from "#runtime/storage/data-folder.ts";
import type { Library } from "./library.ts";
import { NotesMigration } from "./notes-migration.ts";

/** The limits, slots and drop zone of shows of any kind. They are in the show's folder, or in the recording's file. */
export class ShowNotes {
  readonly #library: Library;
  readonly #migration: NotesMigration;
  readonly #listeners: Array<{ part: keyof Notes; listener: (showId: string) => void }> = [];

  static async open(data: DataFolder, library: Library): Promise<ShowNotes> {
    return new ShowNotes(library, await NotesMigration.start(data, library));
  }

  private constructor(library: Library, migration: NotesMigration) {
    this.#library = library;
    this.#migration = migration;
  }

  /** Throws a 404 if there is no such show, and a 409 if they are damaged. */
  async read<Part extends keyof Notes>(showId: string, part: Part): Promise<Notes[Part]> {
    const { shelf } = this.#library.find(showId);
    const unmoved = await this.#migration.move(showId, part);
    return (await shelf.notesOf(showId))[part] ?? unmoved[part];
  }

  /** Safe on disk before it resolves. `change` may throw. */
  async change<Part extends keyof Notes>(
    showId: string,
    part: Part,
    change: (value: Notes[Part]) => NonNullable<Notes[Part]>,
  ): Promise<Notes[Part]> {
    const { shelf } = this.#library.find(showId);
    const unmoved = await this.#migration.move(showId, part);
    const notes = await shelf.changeNotes(showId, (was) => ({ [part]: change(was[part] ?? unmoved[part]) }));
    for (const each of this.#listeners) if (each.part === part) each.listener(showId);
    return notes[part];
  }

  /** Its slots and drop zone, as an export or a bake takes them. */
  async forCopyOf({ id, revision }: ShowSummary): Promise<Pick<Notes, "slots" | "dropZone">> {
    const [slots, dropZone] = [await this.read(id, "slots"), await this.read(id, "dropZone")];
    return { slots, dropZone: dropZone?.conditions ? dropZoneForCopy(dropZone, revision) : undefined };
  }

  onChange(part: keyof Notes, listener: (showId: string) => void): void {
    this.#listeners.push({ part, listener });
  }
}
