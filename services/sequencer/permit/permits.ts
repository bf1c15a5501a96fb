import { Readable } from "node:stream";
import { isDeepStrictEqual } from "node:util";
import type { Footprint, Volumes, VolumesRequest } from "#contract/api/permit-schemas.ts";
import { PARACHUTE_INPUTS } from "#contract/limits/permit-inputs.ts";
import type { Fence } from "#contract/limits/safety-limits.ts";
import type { Language } from "#contract/messages/define-messages.ts";
import { permitMessages } from "#contract/messages/permit.ts";
import { codedWarnings } from "#contract/messages/warnings.ts";
import { limitsChangeCodec, limitsCodec } from "#contract/wire/codecs.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { Drawing } from "#engines/permit/pack/contents.ts";
import { siteFrame } from "#engines/permit/pack/map-frame.ts";
import { fetchVenue } from "#model/site/fetch-venue.ts";
import { SafetyService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import { runInThread } from "#runtime/threads/thread-task.ts";
import type { CheckParts } from "../checks/checks.ts";
import type { DropZones } from "../checks/drop-zones.ts";
import type { ReportOrder } from "../checks/report-thread.ts";
import type { SiteTerrain } from "../checks/site-terrain.ts";
import { Semaphore } from "../jobs/semaphore.ts";
import type { ShowExport } from "../library/library.ts";
import { approvalOf } from "../versions/approval.ts";
import { Footprints } from "./footprints.ts";
import { fetchImagery } from "./imagery.ts";
import type { PackOrder, packTask } from "./pack-thread.ts";
import { takeOffPointsOf } from "./take-off-points.ts";
import type { volumesTask } from "./volumes-thread.ts";

const VOLUMES_THREAD = new URL("./volumes-thread.js", import.meta.url);
const PACK_THREAD = new URL("./pack-thread.js", import.meta.url);

/** Those of the safety report, so that the pack agrees with it and shares its results. */
export interface SafetyChecks {
  terrain: SiteTerrain;
  dropZones: DropZones;
  check(id: string, siteFences: Fence[], signal: AbortSignal): Promise<Pick<ReportOrder, "result" | "dropZone">>;
}

/** A show's volumes and papers. Only the inputs are stored, so nothing here outlives an edit or a moved anchor. */
export class Permits {
  readonly #parts: CheckParts & { bus: Bus };
  readonly #safety: SafetyChecks;
  readonly #footprints = new Footprints();
  readonly #threads = new Semaphore(2);

  constructor(parts: CheckParts & { bus: Bus }, safety: SafetyChecks) {
    this.#parts = parts;
    this.#safety = safety;
  }

  async footprintOf(id: string, signal: AbortSignal): Promise<Footprint> {
    this.#requirePlan(id);
    return this.#footprints.of(await this.#parts.curves.showOf(id), signal);
  }

  async volumesOf(id: string, signal: AbortSignal): Promise<Volumes> {
    return (await this.#survey(id, signal)).volumes;
  }

  /** Keeps the inputs only if they give volumes. */
  async setInputs(id: string, given: VolumesRequest, signal: AbortSignal): Promise<Volumes> {
    const field = PARACHUTE_INPUTS.find((name) => given.buffer === "parachute" && given[name] === undefined);
    if (field) throw new RequestFailure(400, permitMessages.permitNeedsParachute(), { field });
    const { volumes } = await this.#survey(id, signal, given);
    await this.#parts.settings.change(id, "permit", () => given);
    return volumes;
  }

  async kmzOf(id: string, signal: AbortSignal): Promise<ShowExport> {
    const body = await this.#write(
      this.#drawing(id, await this.#survey(id, signal), await this.#siteFences(), "en"),
      signal,
    );
    return { contentType: "application/vnd.google-earth.kmz", extension: "kmz", body };
  }

  async packOf(id: string, language: Language, signal: AbortSignal): Promise<ShowExport> {
    const { bus, library, curves, limits, settings } = this.#parts;
    const survey = await this.#survey(id, signal);
    const { placed, venue, anchor } = survey;
    const siteFences = await this.#siteFences();
    const drawing = this.#drawing(id, survey, siteFences, language);
    const checked = await this.#safety.check(id, siteFences, signal);
    const approval = await approvalOf(curves, id);
    const slots = (await settings.read(id, "slots")) ?? [];
    const takeOffPoints = await takeOffPointsOf(placed, slots, await curves.namesOf(id));
    const [anchorNow, { fences }] = [await limits.anchorOf(id), await limits.of(id)];
    // The verdict and the checksum must be those of the flight and the fences that are drawn.
    const { summary } = library.find(id);
    const version = curves.manifestOf(id)?.version.number;
    if (summary.revision !== placed.revision || !isDeepStrictEqual([anchorNow, fences], [anchor, survey.fences])) {
      throw new RequestFailure(409, permitMessages.permitShowChanged());
    }
    const imagery = await fetchImagery(bus, venue.maps, siteFrame({ ...drawing, ...checked }), anchor);
    const order = {
      ...drawing,
      ...checked,
      version,
      approval,
      takeOffPoints,
      imagery,
      showWarnings: codedWarnings(summary),
    };
    return { contentType: "application/zip", extension: "permit.zip", body: await this.#write(order, signal) };
  }

  async #survey(id: string, signal: AbortSignal, inputs?: VolumesRequest) {
    const { bus, curves, limits, settings } = this.#parts;
    this.#requirePlan(id);
    const anchor = await limits.anchorOf(id);
    if (!anchor) throw new RequestFailure(409, permitMessages.permitNeedsPlace());
    const placed = await curves.placedRevisionOf(id);
    const footprint = await this.#footprints.of(placed.show, signal);
    const given = inputs ?? (await settings.read(id, "permit")) ?? {};
    const venue = await fetchVenue(bus);
    const { fences } = await limits.of(id);
    const site = this.#safety.terrain.reading();
    const field = await site.field();
    if (field === undefined) throw new RequestFailure(503, permitMessages.permitTerrainUnknown());
    const { dropZone } = await this.#safety.dropZones.forCheck(id, fences, site, signal);
    const { audienceAreas } = venue;
    const order = { footprint, motion: placed.motion, anchor, given, audienceAreas, dropZone, field };
    const volumes = await this.#threads.take(signal, () =>
      runInThread<typeof volumesTask>(VOLUMES_THREAD, order, { signal }),
    );
    return { volumes, anchor, fences, audienceAreas, placed, venue };
  }

  async #siteFences(): Promise<Fence[]> {
    const live = await this.#parts.bus.request(SafetyService.method.changeLimits, limitsChangeCodec.toWire({}));
    return limitsCodec.fromWire(live.limits).fences.map((fence) => ({ ...fence, origin: "site" }));
  }

  #drawing(id: string, survey: Omit<Drawing, "name" | "language">, ofSite: Fence[], language: Language): Drawing {
    const { volumes, anchor, audienceAreas } = survey;
    const { name } = this.#parts.library.find(id).summary;
    return { name, language, volumes, anchor, audienceAreas, fences: [...survey.fences, ...ofSite] };
  }

  async #write(order: PackOrder, signal: AbortSignal): Promise<Readable> {
    const write = () => runInThread<typeof packTask>(PACK_THREAD, order, { signal });
    return Readable.from([await this.#threads.take(signal, write)]);
  }

  #requirePlan(id: string): void {
    const { library, curves } = this.#parts;
    if (library.find(id).store !== curves) throw new RequestFailure(409, permitMessages.permitNeedsPlan());
  }
}
