import { defineEndpoints } from "./define-endpoints.ts";

export const logbookEndpoints = defineEndpoints("Logbook", {
  getLogbook: {
    route: "GET /logbook",
    summary: "Each aircraft across its flights, the outliers first",
    role: "viewer",
    schemas: (s) => ({ output: s.logbook }),
  },
  getLogbookFlights: {
    route: "GET /logbook/flights",
    summary: "One aircraft's flights",
    role: "viewer",
    schemas: (s) => ({ query: s.logbookFlightsQuery, output: s.logbookFlights }),
  },
  getGroundings: {
    route: "GET /logbook/groundings",
    summary: "The aircraft that are grounded",
    role: "viewer",
    schemas: (s) => ({ output: s.groundings }),
  },
  groundAircraft: {
    route: "PUT /logbook/groundings/:droneId",
    summary: "Ground an aircraft, or change its note",
    role: "operator",
    schemas: (s) => ({ params: { droneId: s.droneIdText }, body: s.groundingRequest, output: s.groundings }),
    audit: {
      groundAircraft: {
        en: "ground|grounded {drones}[ (“{aircraft}”)][, noting “{note}”]",
        zh: "停飞{drones}[“{aircraft}”][，备注“{note}”]",
      },
    },
  },
  releaseAircraft: {
    route: "DELETE /logbook/groundings/:droneId",
    summary: "Let it fly again",
    role: "operator",
    schemas: (s) => ({ params: { droneId: s.droneIdText }, query: s.releaseQuery, output: s.groundings }),
    audit: {
      releaseAircraft: {
        en: "release|released {drones}[ (“{aircraft}”)] from grounding",
        zh: "解除{drones}[“{aircraft}”]的停飞",
      },
    },
  },
});
