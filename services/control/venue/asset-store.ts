import { createHash, randomUUID } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { mkdir, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import type { VenueAsset } from "#contract/api/venue-schemas.ts";
import { venueMessages } from "#contract/messages/venue.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { Mutex } from "#core/time/mutex.ts";
import { syncFolder } from "#runtime/storage/atomic-file.ts";
import type { DataFolder } from "#runtime/storage/data-folder.ts";
import { discard } from "#runtime/storage/discard.ts";
import { renamePatiently } from "#runtime/storage/rename.ts";
import { limitGarbage } from "#runtime/threads/garbage-limit.ts";
import { LASTING_YOUNG_MIB } from "#runtime/threads/thread.ts";
import { runInThread } from "#runtime/threads/thread-task.ts";
import type { packTask } from "./asset-thread.ts";
import type { mapUploadTask } from "./maps/upload-thread.ts";
import { isWholePack, readPackIndex, type Span } from "./pack/asset-pack.ts";
import { PathIndex } from "./pack/asset-paths.ts";

const THREAD = new URL("./asset-thread.js", import.meta.url);
const MAP_THREAD = new URL("./maps/upload-thread.js", import.meta.url);
const ID_DIGITS = 32;

type Label = Pick<VenueAsset, "kind" | "filename">;
type Chunks = AsyncIterable<Uint8Array>;

/** The assets' bytes, each under the hash of its upload. */
export class AssetStore {
  readonly #data: DataFolder;
  readonly #folder: string;
  readonly #incoming: string;
  readonly #indexes = new Map<string, Promise<PathIndex<Span>>>();
  // Uploads are parsed one at a time, since each takes a core. They are received in parallel.
  readonly #mutex = new Mutex();

  constructor(data: DataFolder) {
    this.#data = data;
    this.#folder = join(data.path, "assets");
    this.#incoming = join(this.#folder, "incoming");
  }

  /** Removes the uploads that a crash cut short. */
  discardIncoming(): Promise<void> {
    return discard(this.#incoming);
  }

  /** Receives and checks a file. Then calls `keep` with the asset and a function that moves its file into place. */
  async receive(
    label: Label,
    chunks: Chunks,
    signal: AbortSignal,
    keep: (asset: VenueAsset, storeFile: () => Promise<void>) => Promise<void>,
  ): Promise<VenueAsset> {
    const scratch = join(this.#incoming, randomUUID());
    const packPath = join(scratch, "pack");
    const uploadPath = label.kind === "map" ? packPath : join(scratch, "upload");
    try {
      const asset = await this.#data.storing(scratch, async () => {
        await mkdir(scratch, { recursive: true });
        const { id, sizeBytes } = await save(uploadPath, label.kind, chunks);
        const { kind, filename } = label;
        const outcome = await this.#mutex.run(() =>
          kind === "map"
            ? runInThread<typeof mapUploadTask>(
                MAP_THREAD,
                { path: uploadPath, filename, sizeBytes },
                { signal, youngGenerationMib: LASTING_YOUNG_MIB },
              )
            : runInThread<typeof packTask>(THREAD, { kind, filename, sizeBytes, uploadPath, packPath }, { signal }),
        );
        return { id, ...label, sizeBytes, ...outcome };
      });
      await keep(asset, () => this.storeFile(packPath, asset.id));
      return asset;
    } finally {
      await discard(scratch);
    }
  }

  async open({ id, filename }: VenueAsset, path: string): Promise<{ sizeBytes: number; body: Readable }> {
    const index = this.#indexes.get(id) ?? readPackIndex(this.pathOf(id)).then((files) => new PathIndex(files));
    this.#indexes.set(id, index);
    const files = await index.catch(() => {
      this.#indexes.delete(id);
      throw new RequestFailure(410, venueMessages.assetCopyDamaged({ filename }));
    });
    const span = files.get(path);
    if (!span) throw new RequestFailure(404, venueMessages.assetLacksFile({ filename, path }));
    const [start, sizeBytes] = span;
    const end = start + sizeBytes - 1;
    return { sizeBytes, body: sizeBytes > 0 ? createReadStream(this.pathOf(id), { start, end }) : Readable.from([]) };
  }

  /** Runs `work` with a new folder on the assets' disk, which is removed afterwards. */
  async inScratch<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
    const scratch = join(this.#incoming, randomUUID());
    try {
      return await this.#data.onDisk(scratch, () => mkdir(scratch, { recursive: true }).then(() => work(scratch)));
    } finally {
      await discard(scratch);
    }
  }

  /** The size of its stored copy, or a 410 if that is missing or cut short. */
  async checkedSize({ id, filename, path }: VenueAsset): Promise<number> {
    if (await isWholePack(this.pathOf(id), path)) return (await stat(this.pathOf(id))).size;
    throw new RequestFailure(410, venueMessages.assetCopyDamaged({ filename }));
  }

  remove(id: string): Promise<void> {
    this.#indexes.delete(id);
    return discard(this.pathOf(id));
  }

  /** Uploading the same file again replaces its stored copy, which repairs a damaged one. */
  async storeFile(packPath: string, id: string): Promise<void> {
    const isNew = !existsSync(this.pathOf(id));
    try {
      await this.#data.storing(this.pathOf(id), async () => {
        await renamePatiently(packPath, this.pathOf(id));
        this.#indexes.delete(id);
        await syncFolder(this.#folder);
      });
    } catch (error) {
      if (isNew) await this.remove(id);
      throw error;
    }
  }

  pathOf(id: string): string {
    return join(this.#folder, `${id}.pack`);
  }
}

/** The kind is part of the id, since one picture may be both an image and a height map. */
async function save(path: string, kind: string, chunks: Chunks): Promise<Pick<VenueAsset, "id" | "sizeBytes">> {
  const hash = createHash("sha256").update(`${kind}\n`);
  let sizeBytes = 0;
  async function* counted(): Chunks {
    for await (const chunk of chunks) {
      hash.update(chunk);
      sizeBytes += chunk.length;
      yield chunk;
      limitGarbage();
    }
  }
  await writeFile(path, counted());
  return { id: hash.digest("hex").slice(0, ID_DIGITS), sizeBytes };
}
