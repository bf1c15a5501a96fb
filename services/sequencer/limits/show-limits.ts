import { isDeepStrictEqual } from "node:util";
import { crc32 } from "node:zlib";
import {
  changeLimits,
  DEFAULT_LIMITS,
  type Fence,
  type Limits,
  type LimitsChange,
  PRESETS,
} from "#contract/limits/safety-limits.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import { FenceGeoreferencer, georeferenceFences, placeFences } from "#model/fences/georeference.ts";
import { checkAltitudeOrder } from "#model/limits/altitude-order.ts";
import {
  type FileLimits,
  limitsOfFile,
  showFencesFromStage,
  stageFencesFromShow,
  stricterLimits,
} from "#model/limits/file-limits.ts";
import { checkLimitsRevision } from "#model/limits/limits-revision.ts";
import type { StoredLimits } from "#model/shows/show-settings.ts";
import { SiteAnchor } from "#model/site/site-anchor.ts";
import { ShowKind } from "#proto";
import type { ServiceContext } from "#runtime/service/service.ts";
import type { CurveStore } from "../curve-store/curve-store.ts";
import type { Library } from "../library/library.ts";
import type { SettingsStore } from "../library/settings-store.ts";
import type { RecordingStore } from "../recordings/recording-store.ts";

/** An ETag has at most nine digits. */
const MOTION_TAGS = 900_000_000;

type FlightSetup = { anchor: GeoPoint | undefined; limits: Limits; atMs?: undefined };

export interface RevisedLimits {
  limits: Limits;
  /** The ETag. */
  revision: number;
}

/** Where shows and their settings are kept. */
export interface Stores {
  library: Library;
  curves: CurveStore;
  recordings: RecordingStore;
  settings: SettingsStore;
}

/**
 * A show's limits, from lowest to highest priority: the outdoor preset, its file's, and its settings. A recording's are
 * those in force during the flight, then its settings; its fences are placed by the flight's anchor.
 */
export class ShowLimits {
  readonly #parts: Stores;
  readonly #anchor: SiteAnchor;
  readonly #georeferencer = new FenceGeoreferencer();

  static async open(context: ServiceContext, parts: Stores): Promise<ShowLimits> {
    return new ShowLimits(parts, await SiteAnchor.open(context));
  }

  private constructor(parts: Stores, anchor: SiteAnchor) {
    this.#parts = parts;
    this.#anchor = anchor;
  }

  async of(id: string): Promise<Limits> {
    const limits = await this.unplacedOf(id);
    return { ...limits, fences: await this.#place(id, limits.fences) };
  }

  /** With overrides for one request. */
  async with(id: string, { fences, ...numbers }: LimitsChange = {}): Promise<Limits> {
    const limits = changeLimits(await this.unplacedOf(id), numbers);
    checkAltitudeOrder(limits, numbers, "limits.");
    return { ...limits, fences: await this.#place(id, fences ? await this.#accept(id, fences) : limits.fences) };
  }

  /** `inForce`, with the stricter limits and the fences of the loaded version's file. Unset if that has none. */
  async proposedFor(id: string, inForce: Limits): Promise<Limits | undefined> {
    const { curves } = this.#parts;
    const { limits, fences } = curves.manifestOf(id)?.version.proposed ?? {};
    const stricter = stricterLimits(limits, inForce);
    if (!fences && Object.keys(stricter).length === 0) return undefined;
    const placed = await this.#place(id, stageFencesFromShow(fences ?? [], curves.motionOf(id)));
    return { ...inForce, ...stricter, fences: placed };
  }

  /** Georeferenced fences are not projected: their `pointsCm` may be relative to an old anchor. */
  async unplacedOf(id: string): Promise<Limits> {
    const { fences, ...numbers } = await this.#ownOf(id);
    return changeLimits(await this.#baseOf(id), {
      ...numbers,
      fences: fences && stageFencesFromShow(fences, this.#parts.curves.motionOf(id)),
    });
  }

  /** The limits that were set for the show, in the form of an exported file. */
  async ownOf(id: string): Promise<FileLimits> {
    const { fences, ...numbers } = await this.#ownOf(id);
    const all = numbersIn({ ...this.#parts.curves.fileLimitsOf(id).limits, ...numbers });
    return {
      limits: Object.keys(numbers).length > 0 ? all : undefined,
      fences: fences && (await this.#place(id, fences)),
    };
  }

  /** Reads the revision first, so that it is never newer than the limits. */
  async revisedOf(id: string): Promise<RevisedLimits> {
    const revision = this.#etagOf(id, await this.#parts.settings.read(id, "limits"));
    return { revision, limits: await this.of(id) };
  }

  /** A bake's keys are relative to the flight's anchor. If that has moved since, fences stay with the keys, not on Earth. */
  async forBakeOf(id: string): Promise<FileLimits> {
    const [{ fences, ...numbers }, recorded] = [await this.of(id), await this.#flightSetupOf(id)];
    await this.#anchor.refresh();
    const isInPlace = isDeepStrictEqual(recorded?.anchor, this.#anchor.latest);
    return {
      limits: numbersIn(numbers),
      fences: isInPlace ? fences : fences.map(({ pointsGeo: _pointsGeo, aboveSea: _aboveSea, ...onStage }) => onStage),
    };
  }

  async change(id: string, change: LimitsChange, ifRevision?: number): Promise<RevisedLimits> {
    const { preset, fences: given, ...numbers } = change;
    await this.#ownOf(id);
    const fences = given && showFencesFromStage(await this.#accept(id, given), this.#parts.curves.motionOf(id));
    const base = await this.#baseOf(id);
    return this.#revise(id, ifRevision, ({ awaitsTie: _awaitsTie, ...own }) => {
      const changed = { ...own, ...(preset && PRESETS[preset]), ...numbers, ...(fences && { fences }) };
      checkAltitudeOrder(changeLimits(base, changed), numbers);
      return changed;
    });
  }

  reset(id: string, ifRevision?: number): Promise<RevisedLimits> {
    return this.#revise(id, ifRevision, () => ({}));
  }

  /** What ties the show's stage to the Earth: today's anchor, or for a recording that of its flight. */
  async anchorOf(id: string): Promise<GeoPoint | undefined> {
    const recorded = await this.#flightSetupOf(id);
    if (recorded) return recorded.anchor;
    await this.#anchor.refresh();
    return this.#anchor.current;
  }

  /** Calls back when `unplacedOf` may answer differently. */
  onChange(listener: (id: string) => void): void {
    this.#parts.settings.onChange("limits", listener);
    this.#parts.library.onChange(listener);
  }

  /** The limits that the show's settings override. */
  async #baseOf(id: string): Promise<Limits> {
    return (await this.#flightSetupOf(id))?.limits ?? limitsOfFile(this.#parts.curves.fileLimitsOf(id));
  }

  async #revise(
    id: string,
    ifRevision: number | undefined,
    change: (own: StoredLimits) => StoredLimits,
  ): Promise<RevisedLimits> {
    const stored = await this.#parts.settings.change(id, "limits", (own) => {
      checkLimitsRevision(this.#etagOf(id, own), ifRevision);
      return { ...change(own ?? {}), revision: revisionOf(own) + 1 };
    });
    return { revision: this.#etagOf(id, stored), limits: await this.of(id) };
  }

  /** Includes the placement if fences move with the show, so that a stale write cannot move them back. */
  #etagOf(id: string, stored: StoredLimits | undefined): number {
    const fences = stored?.fences ?? this.#parts.curves.fileLimitsOf(id).fences ?? [];
    if (!fences.some(({ movesWithShow }) => movesWithShow)) return revisionOf(stored);
    return revisionOf(stored) + (crc32(JSON.stringify(this.#parts.curves.motionOf(id) ?? null)) % MOTION_TAGS);
  }

  async #accept(id: string, given: Fence[]): Promise<Fence[]> {
    if (given.length === 0) return given;
    const held = (await this.unplacedOf(id)).fences;
    const recorded = await this.#flightSetupOf(id);
    // A recording may have the site's fences and a show's, which stay apart.
    if (recorded) return this.#georeferencer.accept(given, held, recorded.anchor, []);
    await this.#anchor.require();
    const ofShow = given.map(({ origin: _origin, ...fence }) => fence);
    return this.#georeferencer.accept(ofShow, held, this.#anchor.current, this.#anchor.history);
  }

  async #place(id: string, fences: Fence[]): Promise<Fence[]> {
    if (!fences.some(({ pointsGeo }) => pointsGeo)) return fences;
    const recorded = await this.#flightSetupOf(id);
    if (!recorded) await this.#anchor.require();
    return placeFences(fences, recorded ? recorded.anchor : this.#anchor.latest);
  }

  /** The stored limits. Fences from a released version are georeferenced here, by the anchor at the upgrade. */
  async #ownOf(id: string): Promise<LimitsChange> {
    const stored = await this.#parts.settings.read(id, "limits");
    const { awaitsTie = stored === undefined, revision, ...own } = stored ?? {};
    if (!awaitsTie) return own;
    const fences = own.fences ?? this.#parts.curves.fileLimitsOf(id).fences ?? [];
    if (fences.every(({ pointsGeo, movesWithShow }) => pointsGeo || movesWithShow)) return own;
    const { anchor, atMs } = (await this.#flightSetupOf(id)) ?? (await this.#anchor.atUpgrade());
    const isLater = !stored && this.#parts.library.find(id).summary.createdAtMs > (atMs ?? 0);
    if (!anchor || isLater) return own;
    const georeferenced = { ...own, revision, fences: georeferenceFences(fences, anchor) };
    await this.#parts.settings.change(id, "limits", (latest) => (latest && !latest.awaitsTie ? latest : georeferenced));
    return this.#ownOf(id);
  }

  /** The anchor and limits during the flight. Unset unless it is a recording. */
  async #flightSetupOf(id: string): Promise<FlightSetup | undefined> {
    const { library, recordings } = this.#parts;
    if (library.find(id).summary.kind !== ShowKind.RECORDING) return undefined;
    const { anchor, limits = DEFAULT_LIMITS } = (await recordings.setupOf(id)).main;
    return { anchor, limits };
  }
}

function numbersIn(limits: object): Record<string, number> {
  return Object.fromEntries(Object.entries(limits).filter(([, value]) => typeof value === "number"));
}

function revisionOf(stored: StoredLimits | undefined): number {
  return stored?.revision ?? 1;
}
