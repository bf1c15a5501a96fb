import { createHash } from "node:crypto";
import { hostname } from "node:os";
import { join } from "node:path";
import { create } from "@bufbuild/protobuf";
import { z } from "zod";
import { type Generation, GenerationSchema } from "#proto";
import { type DataFolder, ignoreRefusal, type StoredDocument } from "../storage/data-folder.ts";

/** It describes one folder, so it is not replicated. */
const GENERATION_FILE = "generation.json";
const FORMAT = 1;

const count = z.int().min(0).max(1e14);
const stored = z.object({ number: count, beganAtMs: count, folder: z.string(), isSuperseded: z.boolean() });
type Stored = z.infer<typeof stored>;

/** The generation under which a service's folder last served. */
export class FolderGeneration {
  readonly path: string;
  readonly #service: string;
  readonly #document: StoredDocument<Stored>;
  /** Stands for the machine and the path, so a copy elsewhere has another. */
  readonly #folder: string;
  #last: Stored;

  static async open(service: string, data: DataFolder): Promise<FolderGeneration> {
    return new FolderGeneration(service, data.path, await data.open(GENERATION_FILE, FORMAT, stored));
  }

  private constructor(service: string, folderPath: string, document: StoredDocument<Stored>) {
    this.path = join(folderPath, GENERATION_FILE);
    this.#service = service;
    this.#document = document;
    this.#folder = createHash("sha256").update(`${hostname()} ${folderPath}`).digest("hex").slice(0, 12);
    this.#last = document.initial ?? { number: 0, beganAtMs: 0, folder: "", isSuperseded: false };
  }

  /** One more than the folder's and than `heard`. */
  nextNumber(heard: Generation | undefined): number {
    return Math.max(this.#last.number, heard?.number ?? 0) + 1;
  }

  /** Stores the next generation. A folder that cannot be written is a problem, and serves all the same. */
  async raise(heard: Generation | undefined, number = this.nextNumber(heard)): Promise<Generation> {
    const beganAtMs = Math.max(Date.now(), this.#last.beganAtMs + 1, (heard?.beganAtMs ?? 0) + 1);
    const generation = { number, beganAtMs, folder: this.#folder };
    await this.#save({ ...generation, isSuperseded: false });
    return create(GenerationSchema, { service: this.#service, ...generation });
  }

  /**
   * Whether another folder has served since this one did, as it stood at the start. A copy, an empty folder and a backup
   * that was restored in place are not superseded: somebody put them there to serve.
   */
  isSuperseded(heard: Generation | undefined): boolean {
    const { initial } = this.#document;
    if (initial?.isSuperseded) return true;
    if (!heard || initial?.folder !== this.#folder) return false;
    return heard.folder !== this.#folder && heard.number >= initial.number && heard.beganAtMs > initial.beganAtMs;
  }

  markSuperseded(): Promise<void> {
    return this.#save({ ...this.#last, isSuperseded: true });
  }

  #save(value: Stored): Promise<void> {
    this.#last = value;
    return this.#document.save(value).catch(ignoreRefusal);
  }
}
