import { subtle } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { VenueRig } from "#contract/api/venue-schemas.ts";
import { rigMessages } from "#contract/messages/rig.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { Rig } from "#model/lighting/rig.ts";
import type { DataFolder } from "#runtime/storage/data-folder.ts";
import { discard } from "#runtime/storage/discard.ts";

const FORMAT = 1;
const ID_DIGITS = 32;

export interface StoredRig extends Rig {
  /** What its files had that could not be read. */
  notes: CodedMessage[];
}

export function encodeRig({ profiles, fixtures, scenery, notes }: StoredRig): Uint8Array {
  return Buffer.from(JSON.stringify({ format: FORMAT, profiles, fixtures, scenery, notes }));
}

export function decodeRig(bytes: Uint8Array): StoredRig {
  const { format, ...rig }: StoredRig & { format: unknown } = JSON.parse(new TextDecoder().decode(bytes));
  if (format !== FORMAT) throw new RequestFailure(409, rigMessages.rigNewer());
  return rig;
}

export async function rigFileId(bytes: Uint8Array): Promise<string> {
  return Buffer.from(await subtle.digest("SHA-256", bytes)).toString("hex", 0, ID_DIGITS / 2);
}

export function fileIdsOf(rig: VenueRig | null): string[] {
  return rig ? [rig.id, ...(rig.meshesId ? [rig.meshesId] : [])] : [];
}

/** Rigs and their packs of meshes, each under its hash, so that copies of a site share them. */
export class RigFiles {
  readonly #data: DataFolder;
  readonly #wasWhole = new Map<string, boolean>();

  constructor(data: DataFolder) {
    this.#data = data;
  }

  async read(id: string): Promise<Uint8Array> {
    const bytes = await readFile(this.pathOf(id)).catch(() => undefined);
    const isWhole = !!bytes && (await rigFileId(bytes)) === id;
    this.#wasWhole.set(id, isWhole);
    if (!isWhole) throw new RequestFailure(410, rigMessages.rigCopyDamaged());
    return bytes;
  }

  /** Throws as `read` did last. Only a file that has never been read or written is read for it. */
  async check(id: string): Promise<void> {
    if (!this.#wasWhole.has(id)) await this.read(id);
    if (this.#wasWhole.get(id) === false) throw new RequestFailure(410, rigMessages.rigCopyDamaged());
  }

  async write(id: string, bytes: Uint8Array): Promise<void> {
    await this.#data.write(this.pathOf(id), bytes);
    this.#wasWhole.set(id, true);
  }

  remove(id: string): Promise<void> {
    this.#wasWhole.delete(id);
    return discard(this.pathOf(id));
  }

  pathOf(id: string): string {
    return join(this.#data.path, "rigs", id);
  }
}
