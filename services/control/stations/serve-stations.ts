import { nowMs } from "#core/time/clock.ts";
import { AddressedPushSchema, GatewayStationsSchema, StationService } from "#proto";
import type { ServiceContext } from "#runtime/service/service.ts";
import { StationDirectory } from "./station-directory.ts";

export function serveStations({ bus }: ServiceContext): void {
  const directory = new StationDirectory(nowMs);
  bus.subscribe(GatewayStationsSchema, (stations) => directory.hear(stations));
  bus.respond(StationService.method.listStations, () => ({ stations: directory.list() }));
  bus.respond(StationService.method.pushToStations, (request) => {
    const stations = directory.recipientsOf(request);
    bus.publish(AddressedPushSchema, { push: request.push, stationIds: stations.map(({ id }) => id) });
    return { stations };
  });
}
