import { signal } from "@preact/signals";
import type { Tileset, VenueChange } from "../../client/index.ts";
import { perStation } from "../shell/per-station.ts";
import type { Station } from "../station.ts";

export type Draft = Partial<Record<"url" | "geoidOffsetM" | "errorPx", string>>;

/** What is typed and uploaded in the tileset's form. */
class TilesetDesk {
  /** A field follows the venue until something is typed in it. */
  readonly draft = signal<Draft>({});
  readonly uploading = signal<AbortController | undefined>();
  readonly #link: Station["link"];

  constructor({ link }: Station) {
    this.#link = link;
  }

  async upload(file: File): Promise<void> {
    const giveUp = new AbortController();
    this.uploading.value = giveUp;
    try {
      const { id } = await this.#link.stage.addAsset(file, { kind: "tileset", filename: file.name }, giveUp);
      await this.change({ assetId: id, url: null });
    } catch (error) {
      if (!giveUp.signal.aborted) throw error;
    } finally {
      this.uploading.value = undefined;
    }
  }

  change(change: Partial<Tileset>): Promise<void> {
    return this.#become({ ...this.#link.venue.peek()?.tileset, ...change });
  }

  remove(): Promise<void> {
    return this.#become(null);
  }

  /** A tileset that is no longer shown would keep its gigabytes for ever. */
  async #become(tileset: VenueChange["tileset"]): Promise<void> {
    const { stage, venue } = this.#link;
    const formerId = venue.peek()?.tileset?.assetId;
    await stage.patchVenue({ tileset });
    this.draft.value = {};
    if (formerId && formerId !== tileset?.assetId) await stage.deleteAsset(formerId);
  }
}

export const tilesetDeskOf = perStation((station) => new TilesetDesk(station));
