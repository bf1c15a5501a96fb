import type { droneEndpoints } from "#contract/endpoints/drones.ts";
import { DRONE_STATUSES } from "#contract/limits/api-enums.ts";
import { gatewayMessages } from "#contract/messages/gateway.ts";
import { namesFromWire } from "#contract/telemetry/lists.ts";
import { textSeverityOf } from "#contract/telemetry/texts.ts";
import { bytesOf, columnOf, MAX_DRONES } from "#core/drones/columns.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { StateService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import { sendJsonList } from "../http/json-pieces.ts";
import { droneRowsOf } from "./drone-rows.ts";
import type { Handlers } from "./handler.ts";

const { listDrones, listAircraftNames, listDroneMessages, clearDrones, callRoll } = StateService.method;

export function droneHandlers(bus: Bus): Handlers<typeof droneEndpoints> {
  return {
    async getDrones({ query: { ids, status, offset, limit }, reply }) {
      const statuses = status ? [DRONE_STATUSES.toWire(status)] : [];
      const page = await bus.request(listDrones, { ids: ids && bytesOf(ids), statuses, offset, limit });
      return sendJsonList(reply, `{"total":${page.total},"drones":`, droneRowsOf(page));
    },
    async getDroneIds() {
      const page = await bus.request(listDrones, { limit: MAX_DRONES, idsOnly: true });
      return { ids: Array.from(columnOf(Uint16Array, page.ids)) };
    },
    async getAircraftNames() {
      const names = namesFromWire((await bus.request(listAircraftNames, {})).names);
      return { names: Array.from(names, ([id, name]) => ({ id, name })).sort((a, b) => a.id - b.id) };
    },
    async getDrone({ params: { id } }) {
      const statuses = DRONE_STATUSES.all.map((status) => DRONE_STATUSES.toWire(status));
      const page = await bus.request(listDrones, { ids: bytesOf(Uint16Array.of(id)), statuses, limit: 1 });
      if (page.total === 0) throw new RequestFailure(404, gatewayMessages.droneNeverSeen({ id }));
      const found = droneRowsOf(page).at(0);
      if (found.status !== "lost") return found;
      throw new RequestFailure(404, gatewayMessages.droneIsLost({ id, silentS: Math.round(found.ageMs / 1000) }));
    },
    async getDroneMessages({ params: { id } }) {
      const { messages } = await bus.request(listDroneMessages, { id });
      return {
        messages: messages.map(({ atMs, severity, text }) => ({
          time: new Date(atMs).toISOString(),
          severity: textSeverityOf(severity),
          text,
        })),
      };
    },
    clearDrones: async () => ({ cleared: (await bus.request(clearDrones, {})).cleared }),
    async getRollCall({ query: { ids } }) {
      const { expected, ...roll } = await bus.request(callRoll, { ids: ids && bytesOf(ids) });
      const [missingIds, lostIds, unexpectedIds] = [roll.missingIds, roll.lostIds, roll.unexpectedIds].map((bytes) =>
        Array.from(columnOf(Uint16Array, bytes)),
      );
      return { expected, present: expected - missingIds.length, missingIds, lostIds, unexpectedIds };
    },
  };
}
