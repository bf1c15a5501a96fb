import { z } from "zod";
import { droneIdText, idRangesText, integerText, oneOf } from "#contract/api/fields.ts";
import { drone, dronePage, rollCall } from "#contract/api/swarm-schemas.ts";
import { DRONE_STATUSES } from "#contract/limits/enums.ts";
import { bytesOf, columnOf, MAX_DRONES } from "#core/drones/columns.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { StateService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { App } from "../http/app.ts";
import { jsonList, sendJsonPieces } from "../http/json-pieces.ts";
import { DroneRows } from "./drone-rows.ts";

const { listDrones, clearDrones, callRoll } = StateService.method;
const tags = ["Swarm"];

const listQuery = z.object({
  ids: idRangesText.optional(),
  status: oneOf(DRONE_STATUSES.all).optional().describe("Lost drones are listed only when asked for"),
  offset: integerText(0, 2 ** 31).default(0),
  limit: integerText(0, MAX_DRONES).default(1000),
});

export function addDroneRoutes(api: App, bus: Bus): void {
  api.get(
    "/drones",
    { schema: { tags, summary: "Drones by ascending id", querystring: listQuery, response: { 200: dronePage } } },
    async ({ query: { ids, status, offset, limit } }, reply) => {
      const statuses = status ? [DRONE_STATUSES.toWire(status)] : [];
      const page = await bus.request(listDrones, { ids: ids && bytesOf(ids), statuses, offset, limit });
      const rows = new DroneRows(page);
      return sendJsonPieces(
        reply,
        jsonList(`{"total":${page.total},"drones":`, rows.ids.length, (row) => rows.at(row)),
      );
    },
  );

  api.get(
    "/drones/ids",
    { schema: { tags, summary: "The ids of the swarm", response: { 200: z.object({ ids: z.array(z.int()) }) } } },
    async () => {
      const page = await bus.request(listDrones, { limit: MAX_DRONES, idsOnly: true });
      return { ids: Array.from(columnOf(Uint16Array, page.ids)) };
    },
  );

  api.get(
    "/drones/:id",
    { schema: { tags, summary: "One drone", params: z.object({ id: droneIdText }), response: { 200: drone } } },
    async ({ params: { id } }) => {
      const statuses = DRONE_STATUSES.all.map((status) => DRONE_STATUSES.toWire(status));
      const page = await bus.request(listDrones, { ids: bytesOf(Uint16Array.of(id)), statuses, limit: 1 });
      if (page.total === 0) {
        throw new RequestFailure(
          404,
          `Drone ${id} is disconnected: it was never seen. GET /drones/ids lists the swarm.`,
        );
      }
      const found = new DroneRows(page).at(0);
      if (found.status !== "lost") return found;
      throw new RequestFailure(
        404,
        `Drone ${id} is lost: silent for ${Math.round(found.ageMs / 1000)} s. GET /drones?status=lost has its last state.`,
      );
    },
  );

  api.delete(
    "/drones",
    { schema: { tags, summary: "Forget live and lost drones", response: { 200: z.object({ cleared: z.int() }) } } },
    async () => ({ cleared: (await bus.request(clearDrones, {})).cleared }),
  );

  const rollQuery = z.object({
    ids: idRangesText.optional().describe("Otherwise the setting expectedIds, or all seen"),
  });
  api.get(
    "/roll-call",
    {
      schema: {
        tags,
        summary: "Which expected drones are missing",
        querystring: rollQuery,
        response: { 200: rollCall },
      },
    },
    async ({ query: { ids } }) => {
      const { expected, ...roll } = await bus.request(callRoll, { ids: ids && bytesOf(ids) });
      const [missingIds, lostIds, unexpectedIds] = [roll.missingIds, roll.lostIds, roll.unexpectedIds].map((bytes) =>
        Array.from(columnOf(Uint16Array, bytes)),
      );
      return { expected, present: expected - missingIds.length, missingIds, lostIds, unexpectedIds };
    },
  );
}
