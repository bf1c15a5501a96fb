import { defineEndpoints, SETTING } from "./define-endpoints.ts";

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
});
