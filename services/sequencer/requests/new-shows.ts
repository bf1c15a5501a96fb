// The requests that make a show: from an imported file, from a recording, or from a GPS log.

import { buffer, json } from "node:stream/consumers";
import { FLIGHT_PATH_LIMITS, GPS_LOG_TOO_LARGE, routeOptions } from "#contract/api/flight-path-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { bakeRequest } from "#contract/api/show-schemas.ts";
import type { ShowStaging } from "#contract/api/staging-schemas.ts";
import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { libraryMessages } from "#contract/messages/library.ts";
import { codedWarnings, distinctWarnings } from "#contract/messages/warnings.ts";
import { summaryFromWire } from "#contract/wire/shows-from-wire.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { Mutex } from "#core/time/mutex.ts";
import { sectionsOfPack } from "#model/curves/section-pack.ts";
import { flownConversion } from "#model/shows/flown-conversion.ts";
import { fetchAnchor, fetchHeightField, fetchVenue } from "#model/site/fetch-venue.ts";
import { convertedStaging } from "#model/staging/staging.ts";
import type { ShowSummary } from "#proto";
import type { FileRequest } from "#runtime/service/file-port.ts";
import { limitedBody } from "#runtime/service/limited-body.ts";
import { Thread } from "#runtime/threads/thread.ts";
import { runInThread } from "#runtime/threads/thread-task.ts";
import type { BakeOrder, bakeTask } from "../baking/bake-thread.ts";
import { unpackedStaging } from "../curve-store/staging-text.ts";
import type { DmxTakes } from "../dmx/dmx-takes.ts";
import type { FlightPathOrder, flightPathCalls } from "../import/flight-path-thread.ts";
import type { FoundRecording } from "../import/import-thread.ts";
import type { Upload } from "../import/importer.ts";
import { refuseWhileRecording, unreadableData } from "../library/refusals.ts";
import { etagHeader, idIn, type Parts, summaryAnswer } from "./parts.ts";

const BAKE_THREAD = new URL("../baking/bake-thread.js", import.meta.url);
const FLIGHT_PATH_THREAD = new URL("../import/flight-path-thread.js", import.meta.url);
const NAME_SUFFIX = " (baked)";

/** Aborts the creation of a show of curves when the file turns out to be a recording. */
class NotCurves extends Error {
  readonly found: FoundRecording;

  constructor(found: FoundRecording) {
    super("The file is a recording.");
    this.found = found;
  }
}

export function serveImporting({ curves, recordings, importer, files }: Parts): void {
  async function storeFile({ path, options, signal, onProgress, read }: Upload): Promise<ShowSummary> {
    const { filename, firstId } = options;
    try {
      return await curves.addWritten(async (logPath) => {
        const outcome = await read(logPath);
        if ("recording" in outcome) throw new NotCurves(outcome);
        return { ...outcome, filename: filename?.slice(0, SHOW_LIMITS.nameLength) };
      });
    } catch (error) {
      if (!(error instanceof NotCurves)) throw error;
      const { recording, name } = error.found;
      return recordings.importFile(recording, path, { name, filename, firstId, signal, onProgress });
    }
  }

  files.handle("import", async (request) => summaryAnswer(201, await importer.receive(request, storeFile)));
}

export function serveBaking(
  { library, limits, settings, curves, recordings, jobs, files }: Parts,
  dmxTakes: DmxTakes,
): void {
  // One at a time: each takes a core, and memory for all its keys.
  const mutex = new Mutex();

  function finishedRecording(id: string): ShowSummary {
    const { store, summary } = library.find(id);
    if (store !== recordings) throw new RequestFailure(409, libraryMessages.bakeNeedsRecording({ name: summary.name }));
    refuseWhileRecording(summary);
    return summary;
  }

  /** That of its show as it was flown, on its own aircraft and clock, and where it was flown. */
  async function flownStaging({ id, durationS }: ShowSummary): Promise<ShowStaging> {
    const plan = await recordings.flownPlanOf(id);
    if (!plan?.copy) return {};
    const { slots, motion, staging } = await recordings.planCopyOf(id, plan.copy);
    if (!staging) return {};
    const own = await unpackedStaging(staging).catch(() => {
      throw unreadableData(recordings.pathOf(id));
    });
    return convertedStaging(own, flownConversion({ marks: plan.marks, durationS, slots, motion }));
  }

  files.handle("bake", async ({ query, body, signal }) => {
    const { name: givenName, ...tolerances } = parseRequest(bakeRequest, await json(body));
    const { id, name: ownName } = finishedRecording(idIn(query));
    const name = givenName ?? ownName.slice(0, SHOW_LIMITS.nameLength - NAME_SUFFIX.length) + NAME_SUFFIX;
    const summary = await jobs.run("bake", name, (onProgress) =>
      mutex.run(async () => {
        // It may have been deleted while this waited.
        const cues = finishedRecording(id).cues.map(({ timeS, name }) => ({ timeS, name }));
        const order: BakeOrder = { path: recordings.pathOf(id), tolerances, limits: await limits.of(id) };
        const baked = await runInThread<typeof bakeTask>(BAKE_THREAD, order, { onProgress, signal });
        signal.throwIfAborted();
        const sections = sectionsOfPack(baked.pack, baked.ids);
        const flown = finishedRecording(id);
        const kept = {
          ...(await limits.forBakeOf(id)),
          ...(await settings.forCopyOf(flown)),
          staging: await flownStaging(flown),
        };
        const omissions = [...baked.omissions, ...recordings.omissionsOf(id)];
        const notes = distinctWarnings([...codedWarnings(flown), ...baked.warnings]);
        return dmxTakes.withBakedTake(id, signal, async (failure) =>
          curves.add({
            name,
            cues,
            tracks: [{ name: ownName, sections }],
            omissions,
            notes: notes.concat(failure ?? []),
            ...kept,
          }),
        );
      }),
    );
    return summaryAnswer(201, summary);
  });
}

export function serveFlightPaths({ bus, curves, files }: Parts): void {
  // One at a time, since each takes a core. A slow upload holds nobody up.
  const mutex = new Mutex();

  async function venueGround(): Promise<FlightPathOrder["ground"]> {
    const { terrain } = await fetchVenue(bus);
    if (!terrain) return undefined;
    const site = terrain.hasTrueHeights ? await fetchAnchor(bus) : undefined;
    return { map: (await fetchHeightField(bus, terrain)).map, terrain, site };
  }

  async function work<Result>(
    { query, body, signal }: FileRequest,
    call: (thread: Thread<typeof flightPathCalls>, order: FlightPathOrder) => Promise<Result>,
  ): Promise<Result> {
    const options = parseRequest(routeOptions, Object.fromEntries(query));
    const bytes = await buffer(limitedBody(body, FLIGHT_PATH_LIMITS.fileBytes, GPS_LOG_TOO_LARGE));
    return mutex.run(async () => {
      const ground = options.aboveTerrainM === undefined ? undefined : await venueGround();
      const tooLarge = libraryMessages.flightPathOutOfMemory();
      return call(new Thread(FLIGHT_PATH_THREAD, { signal, tooLarge }), { bytes, options, ground });
    });
  }

  files.handle("preview-route", async (request) => ({
    json: await work(request, (thread, order) => thread.callOnce("preview", order)),
  }));

  files.handle("create-route", async (request) => {
    const { show, summary: route } = await work(request, (thread, order) => thread.callOnce("create", order));
    request.signal.throwIfAborted();
    const summary = await curves.add({ ...show, notes: route.notes });
    return { status: 201, headers: etagHeader(summary.revision), json: { ...summaryFromWire(summary), route } };
  });
}
