import { z } from "zod";
import { pushRequest, type StationInfo, stationInfo } from "#contract/api/station-schemas.ts";
import { toStruct } from "#contract/wire/codec.ts";
import type * as wire from "#proto";
import { StationService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { App } from "../http/app.ts";

const { listStations, pushToStations } = StationService.method;
const tags = ["Stations"];
const response = { 200: z.object({ stations: z.array(stationInfo) }) };

export function addStationRoutes(api: App, bus: Bus): void {
  api.get("/stations", { schema: { tags, summary: "The stations of all gateways", response } }, async () => ({
    stations: (await bus.request(listStations, {})).stations.map(stationFromWire),
  }));

  const summary = "Push a view, a camera to follow or kiosk mode";
  const params = z.object({ id: z.string().describe("A station's id, or all") });
  api.post(
    "/stations/:id/push",
    { schema: { tags, summary, params, body: pushRequest, response } },
    async ({ params: { id }, body: { view, follow, kiosk, except } }) => {
      const { stations } = await bus.request(pushToStations, {
        push: { view: view && toStruct(view), followId: follow === null ? "" : follow, kiosk },
        stationId: id === "all" ? undefined : id,
        exceptIds: except,
      });
      return { stations: stations.map(stationFromWire) };
    },
  );
}

function stationFromWire({ id, report, person, address, gateway, dataRateHz, lagMs }: wire.StationInfo): StationInfo {
  return {
    id,
    name: report?.name || null,
    person: person || null,
    address,
    gateway,
    fps: report?.fps === undefined ? null : Math.round(report.fps),
    dataRateHz: Math.round(dataRateHz),
    lagMs: lagMs === undefined ? null : Math.round(lagMs),
    hidden: report?.isHidden ?? false,
    kiosk: report?.isKiosk ?? false,
    follows: report?.followsId || null,
  };
}
