import type { StationInfo } from "#contract/api/station-schemas.ts";
import type { stationEndpoints } from "#contract/endpoints/stations.ts";
import { toStruct } from "#contract/wire/codec.ts";
import type * as wire from "#proto";
import { StationService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { Handlers } from "./handler.ts";

const { listStations, pushToStations } = StationService.method;

export function stationHandlers(bus: Bus): Handlers<typeof stationEndpoints> {
  return {
    getStations: async () => ({ stations: (await bus.request(listStations, {})).stations.map(stationFromWire) }),
    async pushToStation({ params: { id }, body: { view, follow, kiosk, except } }) {
      const { stations } = await bus.request(pushToStations, {
        push: { view: view && toStruct(view), followId: follow === null ? "" : follow, kiosk },
        stationId: id === "all" ? undefined : id,
        exceptIds: except,
      });
      return { stations: stations.map(stationFromWire) };
    },
  };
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
