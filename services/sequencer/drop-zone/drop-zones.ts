import type { DropZone, FoundDropZone, StoredDropZone } from "../../../lib/api/drop-zone-schemas.ts";
import { RequestFailure } from "../../../lib/bus/failure.ts";
import type { CurveShow } from "../../../lib/curves/section-pack.ts";
import type { Fence } from "../../../lib/safety/limits.ts";
import type { ServiceContext } from "../../../lib/service/service.ts";
import { runInThread } from "../../../lib/service/thread-task.ts";
import type { Conditions } from "../../../lib/simulation/conditions.ts";
import { fetchHeightField, fetchVenue } from "../../../lib/venue/fetch-venue.ts";
import type { CheckParts } from "../check/checks.ts";
import { KeptResults, keyOf } from "../check/kept-results.ts";
import { Seats } from "../check/seats.ts";
import type { ShowLimits } from "../check/show-limits.ts";
import { parcelOf } from "../check/show-parcel.ts";
import type { ShowNotes } from "../show-notes.ts";
import type { DropZoneOrder } from "./drop-zone-thread.ts";

const THREAD = new URL("./drop-zone-thread.js", import.meta.url);

type Parts = CheckParts & { limits: ShowLimits; notes: ShowNotes };

/** Finds drop zones in a thread, and notes each show's last, for the stations and its report. */
export class DropZones {
  readonly #bus: ServiceContext["bus"];
  readonly #parts: Parts;
  readonly #notes: ShowNotes;
  readonly #seats = new Seats(1);
  readonly #results = new KeptResults<DropZone>();

  constructor({ bus }: ServiceContext, parts: Parts) {
    this.#bus = bus;
    this.#parts = parts;
    this.#notes = parts.notes;
  }

  async findAndNote(id: string, conditions: Conditions, signal: AbortSignal): Promise<DropZone> {
    const found = await this.#find(id, conditions, (await this.#parts.limits.of(id)).fences, signal);
    await this.#notes.change(id, "dropZone", () => ({ conditions, found }));
    return found.zone;
  }

  /** As it was found, whatever has changed since. */
  async stored(id: string): Promise<StoredDropZone> {
    return { found: (await this.#notes.read(id, "dropZone"))?.found ?? null };
  }

  async forget(id: string): Promise<void> {
    await this.#notes.change(id, "dropZone", () => ({ conditions: null }));
  }

  /** Of the show as it is now. */
  async noted(id: string, fences: Fence[], signal: AbortSignal): Promise<DropZone | undefined> {
    const conditions = (await this.#notes.read(id, "dropZone"))?.conditions;
    return conditions ? (await this.#find(id, conditions, fences, signal)).zone : undefined;
  }

  async #find(id: string, conditions: Conditions, fences: Fence[], signal: AbortSignal): Promise<FoundDropZone> {
    const { library, jobs } = this.#parts;
    const { name, revision: listedRevision } = library.find(id).summary;
    const { flight, show, revision } = await this.#flightOf(id);
    const order: DropZoneOrder = { conditions, fences, flight };
    const { terrain } = await fetchVenue(this.#bus);
    const key = keyOf(id, revision, order, terrain);
    const find = async (onProgress: (share: number) => void): Promise<DropZone> => {
      const field = terrain ? await fetchHeightField(this.#bus, terrain) : undefined;
      const parcel = show && (await parcelOf(show, signal));
      const options = { onProgress, signal, transferList: parcel?.tracks.flat() ?? [] };
      const zone = await runInThread<DropZone>(THREAD, { ...order, parcel, field }, options);
      this.#results.keep(key, zone);
      return zone;
    };
    const zone =
      this.#results.get(key) ??
      (await jobs.run("dropZone", name, (report) =>
        this.#seats.take(signal, async () => this.#results.get(key) ?? find(report)),
      ));
    return { zone, revision: listedRevision, fences };
  }

  async #flightOf(id: string): Promise<{ flight: DropZoneOrder["flight"]; show?: CurveShow; revision?: number }> {
    const { library, curves, recordings } = this.#parts;
    const { shelf, summary } = library.find(id);
    if (summary.isRecording) {
      throw new RequestFailure(409, `"${summary.name}" is still being recorded. Stop it, then find its drop zone.`);
    }
    if (shelf === recordings) return { flight: { path: (await recordings.fileOf(id)).path } };
    const { motion, ...keys } = await curves.placedRevisionOf(id);
    return { flight: { motion }, ...keys };
  }
}
