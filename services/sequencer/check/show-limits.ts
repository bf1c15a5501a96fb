import { limits as limitsSchema } from "../../../lib/api/limit-schemas.ts";
import { type FileLimits, limitsOfFile } from "../../../lib/safety/file-limits.ts";
import { changeLimits, type Limits, type LimitsChange, PRESETS } from "../../../lib/safety/limits.ts";
import type { DataFolder } from "../../../lib/storage/data-folder.ts";
import type { CurveShelf } from "../curve-shelf/curve-shelf.ts";
import type { Library } from "../library.ts";
import { ShowNotes } from "../show-notes.ts";

/** A show's limits: the outdoor preset, under those of its file, under those that were set for it. */
export class ShowLimits {
  readonly #curves: CurveShelf;
  readonly #own: ShowNotes<LimitsChange>;

  constructor(data: DataFolder, library: Library, curves: CurveShelf) {
    this.#curves = curves;
    this.#own = new ShowNotes<LimitsChange>(data, library, "limits", limitsSchema.partial());
  }

  async of(id: string): Promise<Limits> {
    return this.#over(id, await this.#own.read(id));
  }

  /** Only what was set for it, as a file holds it. */
  async ownOf(id: string): Promise<FileLimits> {
    const { fences, ...numbers } = (await this.#own.read(id)) ?? {};
    const given = Object.entries(numbers).filter((entry): entry is [string, number] => typeof entry[1] === "number");
    return { limits: given.length > 0 ? Object.fromEntries(given) : undefined, fences };
  }

  async change(id: string, { preset, ...fields }: LimitsChange): Promise<Limits> {
    return this.#over(id, await this.#own.change(id, (own) => ({ ...own, ...(preset && PRESETS[preset]), ...fields })));
  }

  async reset(id: string): Promise<Limits> {
    return this.#over(id, await this.#own.change(id, () => ({})));
  }

  #over(id: string, own: LimitsChange | undefined): Limits {
    return changeLimits(limitsOfFile(this.#curves.fileLimitsOf(id)), own);
  }
}
