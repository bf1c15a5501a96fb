import { defineEndpoints, LIBRARY_EDIT, SHOW_EDIT } from "./define-endpoints.ts";

/** The library: shows of every kind, their files, recordings, and shows made from GPS logs. */
export const showEndpoints = defineEndpoints("Shows", {
  getShows: {
    route: "GET /shows",
    summary: "The library, newest first",
    details: "`{ shows }`",
    role: "viewer",
    schemas: (s) => ({ output: s.z.object({ shows: s.z.array(s.showSummary) }) }),
  },
  createShow: {
    route: "POST /shows",
    summary: "Store a show of curves",
    details: "The body is a [show document](reference/curves.md)",
    ...LIBRARY_EDIT,
    bodyMode: "jsonStream",
    ifMatch: "show",
    status: 201,
    schemas: (s) => ({ body: s.showDocument, output: s.showSummary }),
    audit: { createShow: { en: "make|made a show[, “{made}”]", zh: "新建表演[“{made}”]" } },
  },
  getShow: {
    route: "GET /shows/:id",
    summary: "A show's summary",
    role: "viewer",
    schemas: (s) => ({ output: s.showSummary }),
  },
  patchShow: {
    route: "PATCH /shows/:id",
    summary: "Change its name, cues, first id, placement or audio offset",
    details: "Of a recording, only the first two",
    ...SHOW_EDIT,
    ifMatch: "show",
    schemas: (s) => ({ body: s.showChange, output: s.showSummary }),
    audit: {
      changeShow: { en: "change|changed {show}", zh: "更改{show}" },
      renameShow: { en: "rename|renamed {show} to “{newName}”", zh: "将{show}重命名为“{newName}”" },
      moveShow: { en: "move|moved {show}", zh: "移动{show}" },
    },
  },
  deleteShow: {
    route: "DELETE /shows/:id",
    summary: "Delete it",
    details: "A show on stage cannot be deleted",
    ...SHOW_EDIT,
    ifMatch: "show",
    schemas: (s) => ({ output: s.showSummary }),
    audit: { deleteShow: { en: "delete|deleted {show}", zh: "删除{show}" } },
  },
  sampleShow: {
    route: "GET /shows/:id/sample",
    summary: "Its drones at one time",
    details:
      "`{ drones }`, each with position, attitude and LED. A recording, also a running one, adds `positionAgeMs`, `gps`, `health`, `name` and telemetry as they were; otherwise these are null",
    role: "viewer",
    schemas: (s) => ({
      query: s.z.object({
        timeS: s.numberText(-s.SHOW_LIMITS.durationS, s.SHOW_LIMITS.durationS).default(0),
        ids: s.idRangesText.optional(),
      }),
      output: s.showSample,
    }),
  },
  getEvents: {
    route: "GET /shows/:id/events",
    summary: "What happened during a recording, also a running one",
    details: "`{ events, leftOut, areRecorded }`: see [events](reference/storage.md#events)",
    role: "viewer",
    schemas: (s) => ({ query: s.eventQuery, output: s.flightEvents }),
  },
  getOutline: {
    route: "GET /shows/:id/outline",
    summary: "Where things lie in a recording's file, also a running one's",
    details: "See [reading it in parts](reference/storage.md#reading-it-in-parts)",
    role: "viewer",
    schemas: (s) => ({ query: s.outlineQuery, output: s.flightOutline }),
  },
  getRanges: {
    route: "GET /shows/:id/ranges",
    summary: "Parts of a recording's file, one after another",
    role: "viewer",
    hasRawAnswer: true,
    schemas: (s) => ({ query: s.rangesQuery }),
  },
  getPoses: {
    route: "GET /shows/:id/poses",
    summary: "Its drones at one time, as the protobuf message swarmstage.v1.ShowSample",
    details: "The client gives typed arrays",
    role: "viewer",
    hasRawAnswer: true,
    schemas: (s) => ({
      query: s.z.object({ timeS: s.numberText(-s.SHOW_LIMITS.durationS, s.SHOW_LIMITS.durationS).default(0) }),
    }),
  },
  importShow: {
    route: "POST /shows/import",
    summary: "Import a show's file",
    details:
      "The body is one file or a ZIP, of up to 4 GiB, in any of the [formats](reference/formats.md). Closing the request cancels it",
    ...LIBRARY_EDIT,
    bodyMode: "file",
    ifMatch: "show",
    status: 201,
    schemas: (s) => ({ query: s.importOptions, output: s.showSummary }),
    audit: {
      importShow: { en: "import|imported a file[, “{file}”][, as “{made}”]", zh: "导入文件[“{file}”][为“{made}”]" },
    },
  },
  exportShow: {
    route: "GET /shows/:id/export",
    summary: "Download it",
    details:
      "For curves: `json`, which has everything, or `skybrush-csv` or `vviz`, which are placed and sampled (4 Hz by default) and list what they drop in the header `Swarmstage-Left-Out`, or `kmz`, with its volumes and fences. For a recording: `mcap`, which has everything, or `csv`, `kml` or `foxglove`, of the drones `ids` from `fromS` to `toS`",
    role: "viewer",
    hasRawAnswer: true,
    schemas: (s) => ({
      query: s.exportOptions.extend({
        ...s.flightExportOptions.shape,
        format: s.z
          .string()
          .optional()
          .describe(
            "json, skybrush-csv, vviz or kmz; mcap, csv, kml or foxglove for a recording. The header Swarmstage-Left-Out lists what a format drops",
          ),
      }),
    }),
  },
  getDroneNames: {
    route: "GET /shows/:id/names",
    summary: "Its drones' names",
    details: "`{ names }`, with the `id` and `name` of each drone that has one",
    role: "viewer",
    ifMatch: "show",
    schemas: (s) => ({ output: s.z.object({ names: s.droneNames }) }),
  },
  getAudio: {
    route: "GET /shows/:id/audio",
    summary: "Download its audio",
    role: "viewer",
    hasRawAnswer: true,
    ifMatch: "show",
  },
  setAudio: {
    route: "PUT /shows/:id/audio",
    summary: "Set its audio",
    details: "The body is an MP3, WAV, Ogg, FLAC, AAC or M4A file of up to 256 MiB",
    ...SHOW_EDIT,
    bodyMode: "file",
    ifMatch: "show",
    schemas: (s) => ({ query: s.audioOptions, output: s.showSummary }),
    audit: { setAudio: { en: "set|set the music of {show}[ to “{file}”]", zh: "设置{show}的音乐[为“{file}”]" } },
  },
  deleteAudio: {
    route: "DELETE /shows/:id/audio",
    summary: "Remove its audio",
    ...SHOW_EDIT,
    bodyMode: "ignored",
    ifMatch: "show",
    schemas: (s) => ({ output: s.showSummary }),
    audit: { deleteAudio: { en: "remove|removed the music of {show}", zh: "移除{show}的音乐" } },
  },
  bakeShow: {
    route: "POST /shows/:id/bake",
    summary: "Make a show of curves from a recording",
    details: "See [baking](reference/curves.md#baking-a-recording)",
    ...LIBRARY_EDIT,
    status: 201,
    schemas: (s) => ({ body: s.bakeRequest.nullish(), output: s.showSummary }),
    audit: { bake: { en: "turn|turned {show} into curves[, as “{made}”]", zh: "将{show}转为曲线[“{made}”]" } },
  },
  startRecording: {
    route: "POST /recordings",
    summary: "Start recording",
    details:
      "It is named by date and time by default. `source` is `live` (the default) or `shown`. 409 while that source is being recorded; 507 if the file cannot be made",
    role: "operator",
    tag: "Recordings",
    status: 201,
    schemas: (s) => ({ body: s.recordingRequest.nullish(), output: s.showSummary }),
    audit: { startRecording: { en: "start|started a recording[, “{made}”]", zh: "开始录制[“{made}”]" } },
  },
  stopRecording: {
    route: "POST /recordings/:id/stop",
    summary: "Stop it, and finish its file",
    details: "Stopping again changes nothing",
    role: "operator",
    touches: "recording",
    tag: "Recordings",
    schemas: (s) => ({ output: s.showSummary }),
    audit: { stopRecording: { en: "stop|stopped recording[ “{recording}”]", zh: "停止录制[“{recording}”]" } },
  },
  getRecorder: {
    route: "GET /recorder",
    summary: "Whether the next flight will record itself",
    details:
      "`{ isOn, recordingId, isFailing, freeBytes, neededBytes, isSpaceLow, removableIds }`. See [the flight recorder](review.md#the-flight-recorder)",
    role: "viewer",
    tag: "Recordings",
    schemas: (s) => ({ output: s.recorderStatus }),
  },
  previewRoute: {
    route: "POST /routes/preview",
    summary: "Preview a GPS track as a route",
    details: "`{ route, before, after }`: the summary, and both paths in up to 2,000 points. Nothing is stored",
    role: "operator",
    bodyMode: "file",
    schemas: (s) => ({ query: s.routeOptions, output: s.routePreview }),
    audit: null,
  },
  createRoute: {
    route: "POST /routes",
    summary: "Make a show from a GPS track",
    details: "Answers with the show's summary and `route`",
    ...LIBRARY_EDIT,
    bodyMode: "file",
    status: 201,
    schemas: (s) => ({ query: s.routeOptions, output: s.createdRoute }),
    audit: {
      createRoute: { en: "make|made a route[, “{made}”,] from a GPS track", zh: "由 GPS 轨迹生成航线[“{made}”]" },
    },
  },
});
