import { existsSync } from "node:fs";
import type { VenueRig } from "#contract/api/venue-schemas.ts";
import { rigMessages } from "#contract/messages/rig.ts";
import { siteMessages } from "#contract/messages/sites.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { Mutex } from "#core/time/mutex.ts";
import type { RigPlacement } from "#model/lighting/transform.ts";
import type { DataFolder } from "#runtime/storage/data-folder.ts";
import type { VenueStore } from "../venue/venue-store.ts";
import { checkRigSize } from "./rig-edits.ts";
import { decodeRig, encodeRig, fileIdsOf, RigFiles, rigFileId, type StoredRig } from "./rig-files.ts";

const NO_RIG: StoredRig = { profiles: [], fixtures: [], scenery: [], notes: [] };
const AT_ORIGIN: RigPlacement = { positionCm: { x: 0, y: 0, z: 0 }, bearingDeg: 0 };

export interface PlacedRig {
  /** Null while the site has none. `rig` is then empty. */
  id: string | null;
  rig: StoredRig;
  placement: RigPlacement;
}

/** Stores a file, and gives its id. */
export type PutFile = (bytes: Uint8Array) => Promise<string>;

/** Without `meshes`, the rig keeps those that it has. Null removes them. */
export type RigChange = { rig: StoredRig; meshes?: Uint8Array | null; placement?: RigPlacement };

/**
 * Each site's rig. The venue names its files and holds its placement, so one write of the venue makes a change, and the
 * rig switches with the site and follows the anchor as scenery does.
 */
export class RigStore {
  onChange: () => void = () => {};
  readonly files: RigFiles;
  readonly #venues: VenueStore;
  readonly #mutex = new Mutex();
  #cached: { id: string; rig: StoredRig } | undefined;

  constructor(data: DataFolder, venues: VenueStore) {
    this.files = new RigFiles(data);
    this.#venues = venues;
  }

  /** The active site's. `rig` is the same object until it changes. */
  async read(): Promise<PlacedRig> {
    const placed = this.#venues.current.rig;
    if (!placed) return { id: null, rig: NO_RIG, placement: AT_ORIGIN };
    const { id, positionCm, bearingDeg } = placed;
    try {
      if (this.#cached?.id !== id) this.#cached = { id, rig: decodeRig(await this.files.read(id)) };
      return { ...this.#cached, placement: { positionCm, bearingDeg } };
    } catch (error) {
      if (this.#venues.current.rig?.id === id) throw error;
      return this.read();
    }
  }

  /** Why stations cannot draw the active site's rig, if they cannot. */
  damage(): Promise<CodedMessage | undefined> {
    return this.#mutex.run(async () => {
      try {
        for (const id of fileIdsOf(this.#venues.current.rig)) await this.files.check(id);
        await this.read();
        return undefined;
      } catch (error) {
        if (error instanceof RequestFailure) return error.reason;
        throw error;
      }
    });
  }

  /** The active site's id, by state's present answer. */
  async activeSite(): Promise<string> {
    await this.#venues.catchUp();
    return this.#venues.current.siteId;
  }

  /** `change` reads the rig itself, so that an import can replace a damaged one. It is refused once `siteId` is not active. */
  edit(siteId: string, change: (placed: VenueRig | null) => Promise<RigChange>): Promise<PlacedRig> {
    return this.exclusively(async (put) => {
      const before = this.#placedOn(siteId).rig;
      const { rig, meshes, placement } = await change(before);
      checkRigSize(rig);
      const meshesId = meshes === undefined ? (before?.meshesId ?? null) : meshes && (await put(meshes));
      const id = await put(encodeRig(rig));
      await this.#venues.catchUp();
      const { rig: placed, revision } = this.#placedOn(siteId);
      await this.#venues.change({ rig: { ...(placed ?? AT_ORIGIN), ...placement, id, meshesId } }, revision);
      this.#cached = { id, rig };
      return this.read();
    });
  }

  place(siteId: string, change: { [Name in keyof RigPlacement]?: RigPlacement[Name] | undefined }): Promise<PlacedRig> {
    return this.exclusively(async () => {
      const { rig, revision } = this.#placedOn(siteId);
      if (!rig) throw new RequestFailure(409, rigMessages.noRig());
      await this.#venues.change({ rig: Object.assign({ ...rig }, change) }, revision);
      return this.read();
    });
  }

  clear(siteId: string): Promise<PlacedRig> {
    return this.exclusively(async () => {
      await this.#venues.change({ rig: null }, this.#placedOn(siteId).revision);
      this.#cached = undefined;
      return this.read();
    });
  }

  /**
   * For whatever reads a site's rig files, or changes which are used. Afterwards it removes those that `work` left unused.
   * It never sweeps the folder, since a venue file that cannot be read may still name what is there.
   */
  exclusively<Result>(work: (put: PutFile) => Promise<Result>): Promise<Result> {
    return this.#mutex.run(async () => {
      const touched = this.usedIds();
      try {
        return await work(async (bytes) => {
          const id = await rigFileId(bytes);
          if (!existsSync(this.files.pathOf(id))) touched.add(id);
          await this.files.write(id, bytes);
          return id;
        });
      } finally {
        this.onChange();
        const used = this.usedIds();
        for (const id of touched) if (!used.has(id)) await this.files.remove(id);
      }
    });
  }

  usedIds(): Set<string> {
    return new Set(this.#venues.sites.flatMap(({ scenery }) => fileIdsOf(scenery.venue.rig)));
  }

  #placedOn(siteId: string): { rig: VenueRig | null; revision: number } {
    if (this.#venues.current.siteId !== siteId) throw new RequestFailure(412, siteMessages.siteSwitchedSince());
    return this.#venues.current;
  }
}
