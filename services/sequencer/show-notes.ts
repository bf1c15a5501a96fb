import { join } from "node:path";
import type { z } from "zod";
import type { DataFolder, Formats, StoredDocument } from "../../lib/storage/data-folder.ts";
import { discard } from "../../lib/storage/discard.ts";
import { Turns } from "../../lib/storage/turns.ts";
import type { Library } from "./library.ts";

/** One small document for each show of any kind, such as its limits. It is no edit of the show, and goes with it. */
export class ShowNotes<Value> {
  readonly #data: DataFolder;
  readonly #library: Library;
  readonly #folder: string;
  readonly #schema: z.ZodType<Value>;
  readonly #format: number;
  readonly #earlier: Formats<Value>;
  readonly #opened = new Map<string, { document: StoredDocument<Value>; value: Value | undefined }>();
  readonly #listeners: Array<(showId: string) => void> = [];
  readonly #turns = new Turns();

  constructor(
    data: DataFolder,
    library: Library,
    folder: string,
    schema: z.ZodType<Value>,
    { format = 1, earlier = {} }: { format?: number; earlier?: Formats<Value> } = {},
  ) {
    this.#format = format;
    this.#earlier = earlier;
    this.#data = data;
    this.#library = library;
    this.#folder = folder;
    this.#schema = schema;
    library.onChange((id) => library.has(id) || void this.#turns.take(() => this.#remove(id)));
  }

  /** Throws a 404 if there is no such show. */
  read(showId: string): Promise<Value | undefined> {
    return this.#turns.take(async () => (await this.#open(showId)).value);
  }

  /** Safe on disk before it resolves. */
  change(showId: string, change: (value: Value | undefined) => Value): Promise<Value> {
    return this.#turns.take(async () => {
      const opened = await this.#open(showId);
      const value = change(opened.value);
      await opened.document.save(value);
      opened.value = value;
      for (const listener of this.#listeners) listener(showId);
      return value;
    });
  }

  onChange(listener: (showId: string) => void): void {
    this.#listeners.push(listener);
  }

  async #open(showId: string): Promise<{ document: StoredDocument<Value>; value: Value | undefined }> {
    // Only the id of a real show may become a file's name.
    this.#library.find(showId);
    const known = this.#opened.get(showId);
    if (known) return known;
    const document = await this.#data.open(this.#nameOf(showId), this.#format, this.#schema, this.#earlier);
    const opened = { document, value: document.initial };
    this.#opened.set(showId, opened);
    return opened;
  }

  async #remove(showId: string): Promise<void> {
    this.#opened.delete(showId);
    // One that cannot be removed is never read again, since no id is used twice.
    await discard(join(this.#data.path, this.#nameOf(showId)));
  }

  #nameOf(showId: string): string {
    return join(this.#folder, `${showId}.json`);
  }
}
