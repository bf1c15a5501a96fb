import { limits as limitsSchema } from "../../../lib/api/limit-schemas.ts";
import { changeLimits, DEFAULT_LIMITS, type Limits, type LimitsChange, PRESETS } from "../../../lib/safety/limits.ts";
import type { DataFolder } from "../../../lib/storage/data-folder.ts";
import type { Library } from "../library.ts";
import { ShowNotes } from "../show-notes.ts";

/** A show's limits: the outdoor preset, under those of its file, under those that were set for it. */
export class ShowLimits {
  readonly #library: Library;
  readonly #own: ShowNotes<LimitsChange>;

  constructor(data: DataFolder, library: Library) {
    this.#library = library;
    this.#own = new ShowNotes<LimitsChange>(data, library, "limits", limitsSchema.partial());
  }

  async of(id: string): Promise<Limits> {
    return this.#over(id, await this.#own.read(id));
  }

  /** Only what was set for it. */
  async ownOf(id: string): Promise<LimitsChange> {
    return (await this.#own.read(id)) ?? {};
  }

  async change(id: string, { preset, ...fields }: LimitsChange): Promise<Limits> {
    return this.#over(id, await this.#own.change(id, (own) => ({ ...own, ...(preset && PRESETS[preset]), ...fields })));
  }

  async reset(id: string): Promise<Limits> {
    return this.#over(id, await this.#own.change(id, () => ({})));
  }

  #over(id: string, own: LimitsChange | undefined): Limits {
    return changeLimits(changeLimits(DEFAULT_LIMITS, this.#library.find(id).summary.limits), own);
  }
}
