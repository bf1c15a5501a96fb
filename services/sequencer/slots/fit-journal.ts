import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { type Slot, slot } from "#contract/api/safety-schemas.ts";
import { type Placement, placement } from "#contract/api/show-schemas.ts";
import { Mutex } from "#core/time/mutex.ts";
import { type DataFolder, ignoreRefusal, type StoredDocument } from "#runtime/storage/data-folder.ts";

const [FILE, FORMAT] = ["pending-fit.json", 1];
const pendingFit = z.object({ id: z.string(), placement, slots: z.array(slot), oldSlots: z.array(slot) }).nullable();

interface Placed {
  placement: Placement;
  revision: number;
}

export interface FittedShows {
  /** Unset if there is no such show. */
  placementOf(id: string): Placement | undefined;
  /** Resolves to the new revision. Refuses a show that is no longer at `revision`. */
  place(id: string, placed: Placed): Promise<number>;
  slotsOf(id: string): Promise<Slot[]>;
  setSlots(id: string, slots: Slot[]): Promise<unknown>;
}

/** A placement and its slots are two files. A fit is noted first, so that a start can finish one that a crash split. */
export class FitJournal {
  readonly #pending: StoredDocument<z.infer<typeof pendingFit>>;
  readonly #shows: FittedShows;
  readonly #mutex = new Mutex();

  static async open(data: DataFolder, shows: FittedShows): Promise<FitJournal> {
    const journal = new FitJournal(await data.open(FILE, FORMAT, pendingFit), shows);
    await journal.#recover().catch(ignoreRefusal);
    return journal;
  }

  private constructor(pending: StoredDocument<z.infer<typeof pendingFit>>, shows: FittedShows) {
    this.#pending = pending;
    this.#shows = shows;
  }

  /** Writes both or neither, and resolves to the show's new revision. */
  apply(id: string, before: Placed, placement: Placement, slots: Slot[]): Promise<number> {
    const shows = this.#shows;
    return this.#mutex.run(async () => {
      await this.#pending.save({ id, placement, slots, oldSlots: await shows.slotsOf(id) });
      try {
        const revision = await shows.place(id, { placement, revision: before.revision });
        await shows.setSlots(id, slots).catch(async (error: unknown) => {
          await shows.place(id, { placement: before.placement, revision });
          throw error;
        });
        return revision;
      } finally {
        await this.#pending.save(null).catch(ignoreRefusal);
      }
    });
  }

  async #recover(): Promise<void> {
    if (!this.#pending.initial) return;
    const { id, placement, slots, oldSlots } = this.#pending.initial;
    const isPlaced = isDeepStrictEqual(this.#shows.placementOf(id), placement);
    if (isPlaced && isDeepStrictEqual(await this.#shows.slotsOf(id), oldSlots)) await this.#shows.setSlots(id, slots);
    await this.#pending.save(null);
  }
}
