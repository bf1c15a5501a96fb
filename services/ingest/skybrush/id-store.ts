import { z } from "zod";
import { MAX_DRONES } from "#core/drones/columns.ts";
import type { ServerIds } from "#formats/flockwave/drone-ids.ts";
import { type DataFolder, ignoreRefusal, type StoredDocument } from "#runtime/storage/data-folder.ts";

const FORMAT = 1;
const id = z.int().min(0).lt(MAX_DRONES);
const storedIds = z.array(z.object({ address: z.string(), idOffset: id, ids: z.array(z.tuple([z.string(), id])) }));

type StoredIds = StoredDocument<z.infer<typeof storedIds>>;

/** Keeps the ids of Skybrush drones across restarts. While a fleet is switched on they change faster than a disk writes. */
export class IdStore {
  servers: ServerIds[];
  readonly #stored: StoredIds;
  #saving = Promise.resolve();
  #isSaveWaiting = false;

  static async open(data: DataFolder, instance: string | undefined): Promise<IdStore> {
    const name = instance === undefined ? "skybrush-ids.json" : `skybrush-ids.${instance}.json`;
    return new IdStore(await data.open(name, FORMAT, storedIds));
  }

  constructor(stored: StoredIds) {
    this.#stored = stored;
    this.servers = (stored.initial ?? []).map((server) => ({ ...server, ids: new Map(server.ids) }));
  }

  set(servers: ServerIds[]): void {
    this.servers = servers;
    if (this.#isSaveWaiting) return;
    this.#isSaveWaiting = true;
    this.#saving = this.#saving.then(() => {
      this.#isSaveWaiting = false;
      return this.#stored
        .save(this.servers.map((server) => ({ ...server, ids: [...server.ids] })))
        .catch(ignoreRefusal);
    });
  }

  saved(): Promise<void> {
    return this.#saving;
  }
}
