import { z } from "zod";
import { limitsInForce } from "../../../lib/api/limit-schemas.ts";
import type { GeoPoint } from "../../../lib/geo/stage-projection.ts";
import { placeFences, tieFences } from "../../../lib/safety/fences/earth-tie.ts";
import { FenceIntake } from "../../../lib/safety/fences/fence-intake.ts";
import {
  type FileLimits,
  limitsOfFile,
  showFencesFromStage,
  stageFencesFromShow,
} from "../../../lib/safety/file-limits.ts";
import {
  changeLimits,
  DEFAULT_LIMITS,
  type Fence,
  type Limits,
  type LimitsChange,
  PRESETS,
} from "../../../lib/safety/limits.ts";
import type { ServiceContext } from "../../../lib/service/service.ts";
import { SiteAnchor } from "../../../lib/venue/site-anchor.ts";
import { ShowKind } from "../../../proto/index.ts";
import type { CurveShelf } from "../curve-shelf/curve-shelf.ts";
import type { Library } from "../library.ts";
import type { RecordingShelf } from "../recording/recording-shelf.ts";
import { ShowNotes } from "../show-notes.ts";

const FORMAT = 2;
const note = limitsInForce.partial().extend({ awaitsTie: z.boolean().optional() });
type Note = z.infer<typeof note>;
/** Its fences are in the stage frame, and are tied when they are first read. */
const format1 = note.transform((old): Note => ({ ...old, awaitsTie: true }));

interface Parts {
  library: Library;
  curves: CurveShelf;
  recordings: RecordingShelf;
}

/**
 * A show's limits: the outdoor preset, under those of its file, under those that were set for it. A recording's are
 * those of its own night under those that were set for it, and its fences are placed by the anchor of that night.
 */
export class ShowLimits {
  readonly #parts: Parts;
  readonly #anchor: SiteAnchor;
  readonly #notes: ShowNotes<Note>;
  readonly #intake = new FenceIntake();

  static async open(context: ServiceContext, parts: Parts): Promise<ShowLimits> {
    return new ShowLimits(context, parts, await SiteAnchor.open(context));
  }

  private constructor({ data }: ServiceContext, parts: Parts, anchor: SiteAnchor) {
    this.#parts = parts;
    this.#anchor = anchor;
    this.#notes = new ShowNotes(data, parts.library, "limits", note, { format: FORMAT, earlier: { 1: format1 } });
  }

  async of(id: string): Promise<Limits> {
    const limits = await this.unplacedOf(id);
    return { ...limits, fences: await this.#place(id, limits.fences) };
  }

  /** With a change that holds for one request. */
  async with(id: string, { fences, ...numbers }: LimitsChange = {}): Promise<Limits> {
    const limits = changeLimits(await this.unplacedOf(id), numbers);
    return { ...limits, fences: await this.#place(id, fences ? await this.#accept(id, fences) : limits.fences) };
  }

  /** The `pointsCm` of fences that are tied to the Earth may be those of any anchor. */
  async unplacedOf(id: string): Promise<Limits> {
    const { curves } = this.#parts;
    const { fences, ...numbers } = await this.#ownOf(id);
    const base = (await this.#nightOf(id))?.limits ?? limitsOfFile(curves.fileLimitsOf(id));
    return changeLimits(base, { ...numbers, fences: fences && stageFencesFromShow(fences, this.#motionOf(id)) });
  }

  /** Only what was set for it, with its fences as `of` has them. */
  async changeOf(id: string): Promise<LimitsChange> {
    const own = await this.#ownOf(id);
    return own.fences ? { ...own, fences: (await this.of(id)).fences } : own;
  }

  /** For an export: what was set for it, as a file holds it. Its numbers are laid over those of the show's file. */
  async ownOf(id: string): Promise<FileLimits> {
    const { fences, ...numbers } = await this.#ownOf(id);
    const all = Object.entries({ ...this.#parts.curves.fileLimitsOf(id).limits, ...numbers });
    const given = all.filter((entry): entry is [string, number] => typeof entry[1] === "number");
    return {
      limits: Object.keys(numbers).length > 0 ? Object.fromEntries(given) : undefined,
      fences: fences && (await this.#place(id, fences)),
    };
  }

  async change(id: string, { preset, fences: given, ...numbers }: LimitsChange): Promise<Limits> {
    await this.#ownOf(id);
    const fences = given && showFencesFromStage(await this.#accept(id, given), this.#motionOf(id));
    await this.#notes.change(id, ({ awaitsTie: _awaitsTie, ...own } = {}) => ({
      ...own,
      ...(preset && PRESETS[preset]),
      ...numbers,
      ...(fences && { fences }),
    }));
    return this.of(id);
  }

  async reset(id: string): Promise<Limits> {
    await this.#notes.change(id, () => ({}));
    return this.of(id);
  }

  /** Calls back when `unplacedOf` may answer differently. */
  onChange(listener: (id: string) => void): void {
    this.#notes.onChange(listener);
    this.#parts.library.onChange(listener);
  }

  async #accept(id: string, given: Fence[]): Promise<Fence[]> {
    if (given.length === 0) return given;
    const held = (await this.unplacedOf(id)).fences;
    const night = await this.#nightOf(id);
    // A recording may have the site's fences and a show's, which stay apart.
    if (night) return this.#intake.accept(given, held, night.anchor, []);
    await this.#anchor.require();
    const ofShow = given.map(({ origin: _origin, ...fence }) => fence);
    return this.#intake.accept(ofShow, held, this.#anchor.current, this.#anchor.history);
  }

  async #place(id: string, fences: Fence[]): Promise<Fence[]> {
    if (!fences.some(({ pointsGeo }) => pointsGeo)) return fences;
    const night = await this.#nightOf(id);
    if (!night) await this.#anchor.require();
    return placeFences(fences, night ? night.anchor : this.#anchor.latest);
  }

  /** Fences from before the upgrade, set for the show or in its file, are tied to the anchor that they were stored with. */
  async #ownOf(id: string): Promise<LimitsChange> {
    const stored = await this.#notes.read(id);
    const { awaitsTie = stored === undefined, ...own } = stored ?? {};
    if (!awaitsTie) return own;
    const fences = own.fences ?? this.#parts.curves.fileLimitsOf(id).fences ?? [];
    if (fences.every(({ pointsGeo, movesWithShow }) => pointsGeo || movesWithShow)) return own;
    const { anchor, atMs } = (await this.#nightOf(id)) ?? (await this.#anchor.atUpgrade());
    const isLater = !stored && this.#parts.library.find(id).summary.createdAtMs > (atMs ?? 0);
    if (!anchor || isLater) return own;
    const tied = { ...own, fences: tieFences(fences, anchor) };
    return this.#notes.change(id, (latest) => (latest && latest !== stored ? latest : tied));
  }

  /** Unset unless it is a recording. */
  async #nightOf(id: string): Promise<{ anchor: GeoPoint | undefined; limits: Limits; atMs?: undefined } | undefined> {
    const { library, recordings } = this.#parts;
    if (library.find(id).summary.kind !== ShowKind.RECORDING) return undefined;
    const { anchor, limits = DEFAULT_LIMITS } = (await recordings.contextOf(id)).main;
    return { anchor, limits };
  }

  #motionOf(id: string): ReturnType<CurveShelf["motionOf"]> {
    return this.#parts.curves.motionOf(id);
  }
}
