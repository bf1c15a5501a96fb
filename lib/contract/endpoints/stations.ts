import { defineEndpoints } from "./define-endpoints.ts";

export const stationEndpoints = defineEndpoints("Stations", {
  getStations: {
    route: "GET /stations",
    summary: "The stations of all gateways",
    details:
      "`{ stations }`, each `{ id, name, person, address, gateway, fps, dataRateHz, lagMs, hidden, kiosk, follows }`",
    role: "viewer",
    schemas: (s) => ({ output: s.z.object({ stations: s.z.array(s.stationInfo) }) }),
  },
  pushToStation: {
    route: "POST /stations/:id/push",
    summary: "Push a view, a camera to follow or kiosk mode",
    details:
      "Answers with the stations that it went to. `:id` may be `all`, less the ids in `except`. `follow: null` ends following. 404 for a station that is not connected",
    role: "operator",
    schemas: (s) => ({
      params: { id: s.z.string().describe("A station's id, or all") },
      body: s.pushRequest,
      output: s.z.object({ stations: s.z.array(s.stationInfo) }),
    }),
    audit: {
      push: {
        en: "change|changed what is shown on {station}[, to follow “{leader}”]",
        zh: "更改{station}的画面[，使其跟随“{leader}”]",
      },
      pushToAll: {
        en: "change|changed what is shown on all stations[ but {except}][, to follow “{leader}”]",
        zh: "更改[除 {except} 以外]所有工作站的画面[，使其跟随“{leader}”]",
      },
    },
  },
});
