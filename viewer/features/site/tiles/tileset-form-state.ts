import { signal } from "@preact/signals";
import type { Tileset, VenueChange } from "#client/index.ts";
import type { Link } from "#session/link/link.ts";
import type { Session } from "#session/session.ts";
import { perSession } from "#session/session.ts";
import type { Draft } from "#ui/forms/use-form.ts";

/** What is typed and uploaded in the tileset's form. */
class TilesetFormState {
  /** A field follows the venue until something is typed in it. */
  readonly draft = signal<Draft>({});
  readonly uploading = signal<AbortController | undefined>();
  readonly #link: Link;

  constructor({ link }: Session) {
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

  /** Deletes an uploaded file too, so ask first. One that is only replaced stays among the venue's files. */
  async remove(): Promise<void> {
    const assetId = this.#link.venue.peek()?.tileset?.assetId;
    await this.#become(null);
    if (assetId) await this.#link.stage.deleteAsset(assetId);
  }

  async #become(tileset: VenueChange["tileset"]): Promise<void> {
    await this.#link.stage.patchVenue({ tileset });
    this.draft.value = {};
  }
}

export const tilesetFormOf = perSession((session) => new TilesetFormState(session));
