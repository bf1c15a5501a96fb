import { defineEndpoints } from "./define-endpoints.ts";

export const droneEndpoints = defineEndpoints("Swarm", {
  getDrones: {
    route: "GET /drones",
    summary: "Drones by ascending id",
    details:
      "`{ total, drones }`. `ids` is like `1,5-9`. `limit` is 1,000 by default, 65,536 at most. Lost drones only with `status=lost`",
    role: "viewer",
    schemas: (s) => ({
      query: s.z.object({
        ids: s.idRangesText.optional(),
        status: s.oneOf(s.DRONE_STATUSES.all).optional().describe("Lost drones are listed only when asked for"),
        offset: s.integerText(0, 2 ** 31).default(0),
        limit: s.integerText(0, s.MAX_DRONES).default(1000),
      }),
      output: s.dronePage,
    }),
  },
  getDroneIds: {
    route: "GET /drones/ids",
    summary: "The ids of the swarm",
    details: "`{ ids }`, ascending",
    role: "viewer",
    schemas: (s) => ({ output: s.z.object({ ids: s.z.array(s.z.int()) }) }),
  },
  getAircraftNames: {
    route: "GET /drones/names",
    summary: "What aircraft are called at their source",
    details: "`{ names: [{ id, name }] }`, by ascending id, of those that have one. Lost ones too",
    role: "viewer",
    schemas: (s) => ({ output: s.z.object({ names: s.z.array(s.z.object({ id: s.z.int(), name: s.z.string() })) }) }),
  },
  getDrone: {
    route: "GET /drones/:id",
    summary: "One drone",
    details: "404 if it is lost or was never seen, saying which",
    role: "viewer",
    schemas: (s) => ({ params: { id: s.droneIdText }, output: s.drone }),
  },
  getDroneMessages: {
    route: "GET /drones/:id/messages",
    summary: "What an aircraft has lately said",
    details:
      "`{ messages: [{ time, severity, text }] }`, oldest first. A lost drone keeps them. 404 if it was never seen",
    role: "viewer",
    schemas: (s) => ({ params: { id: s.droneIdText }, output: s.droneMessages }),
  },
  clearDrones: {
    route: "DELETE /drones",
    summary: "Forget live and lost drones",
    details: "`{ cleared }`",
    role: "admin",
    schemas: (s) => ({ output: s.z.object({ cleared: s.z.int() }) }),
    audit: { clearDrones: { en: "clear|cleared the drones", zh: "清除无人机" } },
  },
  getRollCall: {
    route: "GET /roll-call",
    summary: "Which expected drones are missing",
    details:
      "`{ expected, present, missingIds, lostIds, unexpectedIds }`, against `ids`, else the setting `expectedIds`, else every drone seen",
    role: "viewer",
    schemas: (s) => ({
      query: s.z.object({ ids: s.idRangesText.optional().describe("Otherwise the setting expectedIds, or all seen") }),
      output: s.rollCall,
    }),
  },
});
