import { defineEndpoints, SETTING } from "./define-endpoints.ts";

export const statusEndpoints = defineEndpoints("Status", {
  getStats: {
    route: "GET /stats",
    summary: "Counts, rates, loss and latency",
    details:
      "Loss is since the start and over 10 s, and latency from ingest to state's publication. It also has parse errors and kernel drops",
    role: "viewer",
    schemas: (s) => ({ output: s.stats }),
  },
  getSources: {
    route: "GET /sources",
    summary: "Each sender",
    details: "`{ sources }`: its address, protocol, rates, loss and errors by reason",
    role: "viewer",
    schemas: (s) => ({ output: s.z.object({ sources: s.z.array(s.source) }) }),
  },
  getDmx: {
    route: "GET /dmx",
    summary: "The DMX universes, and who sends them",
    details: "`{ inputs }`, one for each ingest. See [DMX](reference/dmx.md#who-is-heard)",
    role: "viewer",
    schemas: (s) => ({ output: s.z.object({ inputs: s.z.array(s.dmxInput) }) }),
  },
  getServices: {
    route: "GET /services",
    summary: "The services on the bus",
    details:
      "`{ services }`, each with its `role` (`active` or `standby`), `machine`, `generation` and the `url` of its `/metrics`. A standby has `upToDate` and `changesBehind`",
    role: "viewer",
    schemas: (s) => ({ output: s.z.object({ services: s.z.array(s.service) }) }),
  },
  handOver: {
    route: "POST /services/:name/hand-over",
    summary: "Hand a service over to its standby",
    details: "Answers `{ name, instance, machine }` once the standby serves; 409 if none is up to date",
    role: "admin",
    schemas: (s) => ({ output: s.z.object({ name: s.z.string(), instance: s.z.string(), machine: s.z.string() }) }),
    audit: {
      handOverService: { en: "hand|handed over a service[, {service}]", zh: "将服务[ {service} ]交给备用" },
    },
  },
  retireService: {
    route: "DELETE /services/:name",
    summary: "Retire a service that is gone for good",
    details:
      "It leaves the problem `serviceDown` until it runs again; 409 while it runs. `state-standby` and the like leave `standbyLost`",
    ...SETTING,
    schemas: (s) => ({ output: s.z.object({ name: s.z.string() }) }),
    audit: { retireService: { en: "retire|retired a service[, {service}]", zh: "停用服务[ {service}]" } },
  },
  getProblems: {
    route: "GET /problems",
    summary: "What needs attention",
    details: "`{ problems }`, the worst first, each with its first 1,000 `droneIds`",
    role: "viewer",
    schemas: (s) => ({ output: s.z.object({ problems: s.z.array(s.problem) }) }),
  },
  acknowledgeProblem: {
    route: "POST /problems/:code/acknowledge",
    summary: "Quiet a problem at every station",
    details: "It lasts until the problem [clears or worsens](troubleshooting.md#problems). 404 if none stands",
    role: "operator",
    schemas: (s) => ({ output: s.z.object({ code: s.z.string(), acknowledged: s.z.literal(true) }) }),
    audit: { acknowledge: { en: "acknowledge|acknowledged a problem[: “{problem}”]", zh: "确认问题[“{problem}”]" } },
  },
  getOpenApi: {
    route: "GET /openapi.json",
    summary: "This description of the API",
    role: "anyone",
    hasRawAnswer: true,
  },
  openStream: {
    route: "GET /stream",
    summary: "A WebSocket of binary StreamMessage protobufs",
    details: "See [the stream](reference/stream.md)",
    role: "viewer",
    tag: "Stream",
    isWebSocket: true,
  },
});
