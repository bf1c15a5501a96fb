import { randomUUID } from "node:crypto";
import { mkdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { Mutex } from "#core/time/mutex.ts";
import { writeAtomically } from "../storage/atomic-file.ts";
import { RECORD_FOLDER } from "./folder-scan.ts";
import type { Head } from "./head.ts";

const position = z.object({ lineage: z.string(), seed: z.string(), generation: z.number(), sequence: z.int() });
const knownFiles = z.array(z.tuple([z.string(), z.object({ stamp: z.string(), version: z.string() })]));

/** What a folder knows of its own place in the replicated history. To lose it costs time, and no data. */
export class FolderRecord {
  /** The last head that the folder held whole. */
  position: z.infer<typeof position> | undefined;
  /** A file with this stamp holds this committed version, and need not be read to tell. */
  readonly files: Map<string, { stamp: string; version: string }>;
  readonly path: string;
  /** Names this folder in the heads that it writes. A copy of it has another. */
  readonly mark: string;
  readonly #mutex = new Mutex();
  #savedAt: number | undefined;

  static async open(folder: string): Promise<FolderRecord> {
    const path = join(folder, RECORD_FOLDER);
    await mkdir(path, { recursive: true });
    const read = (name: string): Promise<unknown> =>
      readFile(join(path, name), "utf8")
        .then(JSON.parse)
        .catch(() => undefined);
    const storedId = z.string().safeParse(await read("id.json")).data;
    const id = storedId ?? randomUUID();
    if (!storedId) await writeAtomically(join(path, "id.json"), JSON.stringify(id));
    const { ino } = await stat(path, { bigint: true });
    const record = new FolderRecord(path, `${id}.${ino}`, knownFiles.safeParse(await read("files.json")).data);
    record.position = position.safeParse(await read("position.json")).data;
    return record;
  }

  private constructor(path: string, mark: string, files: z.infer<typeof knownFiles> | undefined) {
    this.path = path;
    this.mark = mark;
    this.files = new Map(files);
  }

  /** Whether the folder has all that `head` has: it wrote that head and nobody has served since, or JetStream is older. */
  covers(head: Head): boolean {
    const { position: mine } = this;
    const isOwn = head.folder === this.mark;
    if (isOwn && head.isSeeding) return true;
    if (mine?.seed !== head.seed || mine.generation < head.generation) return false;
    return mine.sequence > head.sequence || (isOwn && mine.sequence === head.sequence);
  }

  /** Whether `head` came of the one that the folder holds, so that JetStream has seen every file known here. */
  precedes(head: Head): boolean {
    const { position: mine } = this;
    if (mine?.seed !== head.seed) return false;
    return mine.generation === head.generation ? mine.sequence <= head.sequence : mine.sequence < head.sequence;
  }

  /** False while its first copy is under way. */
  get hasHeldHead(): boolean {
    return (this.position?.sequence ?? 0) > 0;
  }

  /** From here on, only what is copied into the folder counts as committed. */
  async beginCopy({ lineage, seed }: Head): Promise<void> {
    this.files.clear();
    this.#savedAt = undefined;
    await this.saveFiles();
    await this.moveTo({ lineage, seed, generation: 0, sequence: 0 });
  }

  moveTo(head: z.infer<typeof position>): Promise<void> {
    const { lineage, seed, generation, sequence } = head;
    this.position = { lineage, seed, generation, sequence };
    const text = JSON.stringify(this.position);
    return this.#mutex.run(() => writeAtomically(join(this.path, "position.json"), text));
  }

  /** Its cost follows the folder's size, so it is for the background. */
  saveFiles(): Promise<void> {
    return this.#mutex.run(async () => {
      const at = this.position?.sequence ?? -1;
      if (at !== this.#savedAt) await writeAtomically(join(this.path, "files.json"), JSON.stringify([...this.files]));
      this.#savedAt = at;
    });
  }
}
