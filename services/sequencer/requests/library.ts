import { Readable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { create } from "@bufbuild/protobuf";
import { eventQuery, type FlightEvents } from "#contract/api/event-schemas.ts";
import { exportOptions, flightExportOptions } from "#contract/api/import-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { pathsQuery } from "#contract/api/path-schemas.ts";
import { recordingRequest, type ShowChange, showChange } from "#contract/api/show-schemas.ts";
import { isFlightFormat } from "#contract/limits/recording-limits.ts";
import { recorderMessages } from "#contract/messages/recorder.ts";
import { recorderStatusCodec } from "#contract/wire/codecs.ts";
import { placementFromWire } from "#contract/wire/shows-from-wire.ts";
import { bytesOf } from "#core/drones/columns.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { Pacer, SYSTEM_TIMERS } from "#core/time/pacer.ts";
import { LEFT_OUT_HEADER, leftOutOf } from "#formats/export/left-out.ts";
import { samplePaths } from "#model/shows/sample-paths.ts";
import { CueSchema, LibraryService, RecordingService, ShowKind, ShowListSchema, type UpdateShowRequest } from "#proto";
import { contentDisposition } from "#runtime/service/content-disposition.ts";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import { checkRevision } from "../library/refusals.ts";
import { Sampler } from "../library/sampler.ts";
import type { Permits } from "../permit/permits.ts";
import { nameAfter } from "../recorder/recording-names.ts";
import { flightExport } from "../recordings/flight-export.ts";
import { recorderStatusOf } from "../recordings/recorder-status.ts";
import { Reviewer } from "../recordings/reviewer.ts";
import { idIn, type Parts } from "./parts.ts";

const MAX_LISTS_PER_SECOND = 10;

/** Publishes the library, and answers the requests that apply to shows of every kind, or start and stop recordings. */
export function serveLibrary(parts: Parts, permits: Permits): void {
  const { bus, peers, every, library, recordings, limits, settings, logbook, transport, jobs, files } = parts;
  const list = () => ({ shows: library.list(), jobs: jobs.list() });
  const pacer = new Pacer(MAX_LISTS_PER_SECOND, SYSTEM_TIMERS, () => bus.publish(ShowListSchema, list()));
  const announce = (): void => pacer.request();
  library.onChange(announce);
  jobs.onChange = announce;
  peers.onNewcomer(announce);
  every(HEARTBEAT_MS, announce);

  const sampler = new Sampler(library);
  const reviewer = new Reviewer(recordings);
  const isRecording = (id: string): boolean => library.find(id).summary.kind === ShowKind.RECORDING;
  every(HEARTBEAT_MS, () => {
    sampler.closeIfIdle();
    reviewer.closeIfIdle();
  });

  const { method } = LibraryService;
  bus.respond(method.listShows, list);
  bus.respond(method.getShow, ({ id }) => library.find(id).summary);
  bus.respond(method.sampleShow, (request) => (isRecording(request.id) ? reviewer : sampler).sample(request));
  bus.respond(method.getShowDrones, ({ id }) => sampler.dronesOf(id));
  bus.respond(method.updateShow, (request, deadline) => {
    const { show: { id = "", ifRevision } = {}, name, cues, firstId, audioOffsetS } = request;
    const curvesOnly = { firstId, audioOffsetS, placement: placementChangeOf(request) };
    const change = parseRequest(showChange, { name, cues: cues?.cues, ...curvesOnly });
    const { store, summary } = library.find(id);
    if (summary.kind === ShowKind.RECORDING && Object.values(curvesOnly).some((value) => value !== undefined)) {
      throw new RequestFailure(409, recorderMessages.recordingCannotBePlaced({ name: summary.name }));
    }
    const sorted = change.cues?.toSorted((a, b) => a.timeS - b.timeS).map((cue) => create(CueSchema, cue));
    return store.update(id, { ...change, cues: sorted }, ifRevision, deadline);
  });
  bus.respond(method.deleteShow, async ({ id, ifRevision }, deadline) => {
    const { store, summary } = library.find(id);
    checkRevision(summary, ifRevision);
    await logbook.beforeDeletion(summary);
    await Promise.all([sampler.forget(id), reviewer.forget(id)]);
    await transport.withoutShow(id, deadline, () => store.remove(id, ifRevision));
    return summary;
  });

  bus.respond(RecordingService.method.startRecording, (request) => {
    const given = { name: request.name || undefined, source: request.source || undefined };
    const { name = nameAfter(new Date()), source = "live" } = parseRequest(recordingRequest, given);
    return recordings.start(name, source);
  });
  bus.respond(RecordingService.method.stopRecording, ({ id }) => recordings.stop(id));
  bus.respond(RecordingService.method.getRecorderStatus, async () =>
    recorderStatusCodec.toWire(await recorderStatusOf(recordings)),
  );

  files.handle("list-events", async ({ query }) => {
    if (!isRecording(idIn(query)))
      return { json: { events: [], leftOut: 0, areRecorded: false } satisfies FlightEvents };
    const json = await reviewer.events(idIn(query), parseRequest(eventQuery, Object.fromEntries(query)));
    return { headers: { "content-type": "application/json; charset=utf-8" }, body: Readable.from([json]) };
  });
  files.handle("paths", async ({ query, signal }) => {
    const request = parseRequest(pathsQuery, Object.fromEntries(query));
    const player = await library.openPlayer(idIn(query), request.ids);
    try {
      const paths = await samplePaths(player, request, () => setImmediate(undefined, { signal }));
      return { headers: { "content-type": "application/octet-stream" }, body: Readable.from([bytesOf(paths)]) };
    } finally {
      await player.close();
    }
  });
  files.handle("export", async ({ query, signal }) => {
    const { store, summary } = library.find(idIn(query));
    const { rateHz } = parseRequest(exportOptions.pick({ rateHz: true }), Object.fromEntries(query));
    const options = { rateHz, own: { ...(await limits.ownOf(summary.id)), ...(await settings.forCopyOf(summary)) } };
    const format = query.get("format") ?? "";
    const isDocument = format === "" || format === "json";
    const omissions = isDocument
      ? await parts.checks.omissionsForExport(summary.id, parts.terrain.reading(), signal)
      : [];
    const choice = parseRequest(flightExportOptions, Object.fromEntries(query));
    const { contentType, extension, body } =
      isRecording(summary.id) && isFlightFormat(format)
        ? await flightExport(recordings.pathOf(summary.id), { ...choice, format, name: summary.name }, signal)
        : format === "kmz" && !isRecording(summary.id)
          ? await permits.kmzOf(summary.id, signal)
          : await store.export(summary.id, format, signal, { ...options, omissions });
    const headers = { "content-type": contentType, "content-disposition": contentDisposition(summary.name, extension) };
    const leftOut = leftOutOf(format).join(", ");
    return { headers: { ...headers, ...(leftOut && { [LEFT_OUT_HEADER]: leftOut }) }, body };
  });
}

function placementChangeOf({ placement, clearOrigin }: UpdateShowRequest): ShowChange["placement"] {
  if (!placement && !clearOrigin) return undefined;
  const { offsetCm, origin } = placementFromWire(placement);
  return {
    offsetCm: placement?.offsetCm && offsetCm,
    bearingDeg: placement?.bearingDeg,
    origin: clearOrigin ? null : (origin ?? undefined),
  };
}
