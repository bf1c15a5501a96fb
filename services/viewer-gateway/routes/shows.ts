import { toBinary } from "@bufbuild/protobuf";
import { BODY_LIMITS, tooLarge } from "#contract/api/editing-schemas.ts";
import { FLIGHT_PATH_LIMITS, GPS_LOG_TOO_LARGE } from "#contract/api/flight-path-schemas.ts";
import { AUDIO_LIMIT_BYTES, tooLargeFile } from "#contract/api/import-schemas.ts";
import type { showEndpoints } from "#contract/endpoints/shows.ts";
import { IMPORT_LIMITS } from "#contract/limits/import-limits.ts";
import { recorderStatusCodec } from "#contract/wire/codecs.ts";
import { summaryFromWire } from "#contract/wire/shows-from-wire.ts";
import { bytesOf } from "#core/drones/columns.ts";
import { LibraryService, RecordingService, type ShowSample, ShowSampleSchema } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import { ON_DISK } from "../access/show-drones.ts";
import { sendJsonList } from "../http/json-pieces.ts";
import { sampleRowsOf } from "./drone-rows.ts";
import { forwarder, type Handlers, withEtag } from "./handler.ts";

const { listShows, getShow, updateShow, deleteShow, sampleShow } = LibraryService.method;
const { startRecording, stopRecording, getRecorderStatus } = RecordingService.method;

/** Slow requests follow a quick one, so that a sequencer that is down is reported at once and not after `ON_DISK`. */
export function showHandlers(bus: Bus): Handlers<typeof showEndpoints> {
  const sequencer = forwarder(bus, "sequencer");
  const sample = async (id: string, timeS: number, withAircraft: boolean, ids?: Uint16Array): Promise<ShowSample> => {
    await bus.request(getShow, { id });
    return bus.request(sampleShow, { id, timeS, withAircraft, ids: ids && bytesOf(ids) }, ON_DISK);
  };

  return {
    getShows: async () => ({ shows: (await bus.request(listShows, {})).shows.map(summaryFromWire) }),
    createShow: sequencer("create-show", [BODY_LIMITS.show, tooLarge("show")]),
    getShow: async ({ params, reply }) => withEtag(reply, summaryFromWire(await bus.request(getShow, params))),
    async patchShow({ params: { id }, body: { cues, placement, ...plain }, ifRevision, reply }) {
      const placing = placement && {
        placement: { ...placement, origin: placement.origin ?? undefined },
        clearOrigin: placement.origin === null,
      };
      const change = { show: { id, ifRevision }, ...plain, ...placing, cues: cues && { cues } };
      await bus.request(getShow, change.show);
      return withEtag(reply, summaryFromWire(await bus.request(updateShow, change, ON_DISK)));
    },
    async deleteShow({ params: { id }, ifRevision }) {
      await bus.request(getShow, { id, ifRevision });
      return summaryFromWire(await bus.request(deleteShow, { id, ifRevision }, ON_DISK));
    },
    sampleShow: async ({ params: { id }, query: { timeS, ids }, reply }) =>
      sendJsonList(reply, '{"drones":', sampleRowsOf(await sample(id, timeS, true, ids))),
    // A video asks once for each of its frames, which JSON would make slow.
    async getPoses({ params: { id }, query: { timeS }, reply }) {
      const bytes = toBinary(ShowSampleSchema, await sample(id, timeS, false));
      return reply.type("application/x-protobuf").send(bytes);
    },

    getEvents: sequencer("list-events"),
    getOutline: sequencer("outline"),
    getPaths: sequencer("paths"),
    getRanges: sequencer("ranges"),
    importShow: sequencer("import", [IMPORT_LIMITS.uploadBytes, tooLargeFile("show")]),
    exportShow: sequencer("export"),
    getDroneNames: sequencer("list-names"),
    getAudio: sequencer("get-audio"),
    setAudio: sequencer("set-audio", [AUDIO_LIMIT_BYTES, tooLargeFile("audio")]),
    deleteAudio: sequencer("remove-audio"),
    bakeShow: sequencer("bake"),
    previewRoute: sequencer("preview-route", [FLIGHT_PATH_LIMITS.fileBytes, GPS_LOG_TOO_LARGE]),
    createRoute: sequencer("create-route", [FLIGHT_PATH_LIMITS.fileBytes, GPS_LOG_TOO_LARGE]),

    async startRecording({ body, reply }) {
      await bus.request(listShows, {});
      return withEtag(reply, summaryFromWire(await bus.request(startRecording, body ?? {}, ON_DISK)));
    },
    getRecorder: async () => recorderStatusCodec.fromWire(await bus.request(getRecorderStatus, {})),
    async stopRecording({ params, reply }) {
      await bus.request(getShow, params);
      return withEtag(reply, summaryFromWire(await bus.request(stopRecording, params, ON_DISK)));
    },
  };
}
