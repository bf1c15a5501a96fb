import { defineEndpoints, SETTING, TRANSPORT_COMMAND } from "./define-endpoints.ts";

export const settingsEndpoints = defineEndpoints("Settings", {
  getConfig: {
    route: "GET /config",
    summary: "The settings in force",
    details:
      "Every [setting](reference/settings.md). Of several ingests, name one with `ingest`, by its instance in `/services`",
    role: "viewer",
    schemas: (s) => ({ query: s.ingestQuery, output: s.config }),
  },
  patchConfig: {
    route: "PATCH /config",
    summary: "Store and apply the given settings, all of them or none",
    details: "A list is replaced whole. 409 for a busy port",
    ...SETTING,
    bodyMode: "jsonOrText",
    schemas: (s) => ({ query: s.ingestQuery, body: s.configChange, output: s.config }),
    audit: { changeSettings: { en: "change|changed the settings", zh: "更改设置" } },
  },
  getInterfaces: {
    route: "GET /config/interfaces",
    summary: "The choices for udpBind",
    details: "`{ interfaces: [{ name, address }] }`",
    role: "viewer",
    schemas: (s) => ({ query: s.ingestQuery, output: s.z.object({ interfaces: s.z.array(s.networkInterface) }) }),
  },
  getSettingFlags: {
    route: "GET /config/flags",
    summary: "The settings that a flag or its variable sets at every start",
    details: "`{ flags: [{ setting, flag, value }] }`, of `/config` and `/show-control`",
    role: "viewer",
    schemas: (s) => ({ query: s.ingestQuery, output: s.z.object({ flags: s.z.array(s.settingFlag) }) }),
  },
  getShowControl: {
    route: "GET /show-control",
    summary: "The settings of timecode and OSC, and what each has last heard",
    details: "See [the show clock](reference/show-clock.md#timecode-and-osc-settings)",
    role: "viewer",
    tag: "Show control",
    schemas: (s) => ({ output: s.showControl }),
  },
  patchShowControl: {
    route: "PATCH /show-control",
    summary: "Change the settings of timecode or OSC",
    details: "409, with nothing changed, if a port cannot be opened",
    ...SETTING,
    tag: "Show control",
    schemas: (s) => ({ body: s.showControlChange, output: s.showControl }),
    audit: { changeShowControl: { en: "change|changed the timecode and OSC settings", zh: "更改时间码和 OSC 设置" } },
  },
  startTimecodeFeed: {
    route: "PUT /timecode-feed",
    summary: "Start feeding LTC or MIDI timecode from this station",
    details: "See [feeding timecode](reference/show-clock.md#feeding-timecode-by-the-api)",
    ...TRANSPORT_COMMAND,
    tag: "Show control",
    schemas: (s) => ({ body: s.timecodeFeedStart, output: s.timecodeFeedState }),
    audit: { startTimecodeFeed: { en: "start|started feeding timecode", zh: "开始提供时间码" } },
  },
  feedTimecode: {
    route: "POST /timecode-feed",
    summary: "Give the timecode that this station has just decoded",
    details: "409 unless its feed was started. It is not logged",
    // Not barred by the hold: taking control must not cut off the timecode of a running show.
    role: "operator",
    tag: "Show control",
    schemas: (s) => ({ body: s.timecodeFeedReport, output: s.timecodeFeedState }),
    audit: null,
  },
  stopTimecodeFeed: {
    route: "DELETE /timecode-feed",
    summary: "Stop feeding timecode from this station",
    role: "operator",
    tag: "Show control",
    schemas: (s) => ({ output: s.timecodeFeedState }),
    audit: { stopTimecodeFeed: { en: "stop|stopped feeding timecode", zh: "停止提供时间码" } },
  },
});
