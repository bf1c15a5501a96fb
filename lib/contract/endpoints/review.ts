import { defineEndpoints } from "./define-endpoints.ts";

/** What a recording's review index answers. Each waits until that is up to date. */
export const reviewEndpoints = defineEndpoints("Recordings", {
  getDroneSeries: {
    route: "GET /shows/:id/drones/:droneId/series",
    summary: "One drone of a recording, also a running one, over time",
    details:
      "`{ timesS, series, fleet, nearest, lastKnown, flights, notes }`: see [a drone's series](reference/review-index.md#a-drones-series)",
    role: "viewer",
    schemas: (s) => ({ params: { droneId: s.droneIdText }, query: s.seriesQuery, output: s.droneSeries }),
  },
  getUnusual: {
    route: "GET /shows/:id/unusual",
    summary: "The drones that were unusual in a recording, the worst first",
    details:
      "`{ verdict, drones, fleetWide, notJudged }`: see [what was unusual](reference/review-index.md#what-was-unusual)",
    role: "viewer",
    schemas: (s) => ({ query: s.unusualQuery, output: s.unusual }),
  },
  makeIncidentReport: {
    route: "POST /shows/:id/incident-report",
    summary: "Download an incident report",
    details: "One HTML file, from `{ ids, fromS?, toS?, notes?, language? }`. Nothing is stored",
    role: "viewer",
    hasRawAnswer: true,
    audit: null,
    schemas: (s) => ({ body: s.incidentRequest }),
  },
});
