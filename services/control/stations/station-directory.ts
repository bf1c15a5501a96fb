import { controlMessages } from "#contract/messages/control.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { nowMs } from "#core/time/clock.ts";
import type { GatewayStations, PushRequest, StationInfo } from "#proto";
import { AddressedPushSchema, GatewayStationsSchema, StationService } from "#proto";
import { SILENCE_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";

/** The stations of all gateways. Nothing is stored: it fills again within a second of a restart. */
export class StationDirectory {
  readonly #now: () => number;
  readonly #gateways = new Map<string, Pick<GatewayStations, "stations" | "droppedScreens"> & { heardAtMs: number }>();

  constructor(now: () => number) {
    this.#now = now;
  }

  hear({ epoch, stations, droppedScreens }: GatewayStations): void {
    this.#forgetSilent();
    this.#gateways.set(epoch, { stations, droppedScreens, heardAtMs: this.#now() });
  }

  /** A station that has reconnected may still be listed by its old gateway, so its newest connection counts. */
  list(): StationInfo[] {
    this.#forgetSilent();
    const oldestFirst = [...this.#gateways.values()]
      .flatMap(({ stations, heardAtMs }) =>
        stations.map((station) => ({ station, sinceMs: heardAtMs - station.connectedForMs })),
      )
      .sort((a, b) => a.sinceMs - b.sinceMs);
    return [...new Map(oldestFirst.map(({ station }) => [station.id, station])).values()].sort(byName);
  }

  /** The programme's screens whose connection has lately broken, and that have not come back. */
  droppedScreens(): StationInfo[] {
    const presentIds = new Set(this.list().map(({ id }) => id));
    const dropped = [...this.#gateways.values()].flatMap(({ droppedScreens }) => droppedScreens);
    return [...new Map(dropped.map((screen) => [screen.id, screen])).values()].filter(({ id }) => !presentIds.has(id));
  }

  recipientsOf({ push, stationId, exceptIds }: PushRequest): StationInfo[] {
    const stations = this.list();
    for (const id of [stationId, push?.followId || undefined]) {
      if (id === undefined || stations.some((station) => station.id === id)) continue;
      throw new RequestFailure(404, controlMessages.noSuchStation({ id }));
    }
    if (stationId !== undefined && stationId === push?.followId) {
      throw new RequestFailure(400, controlMessages.stationFollowsItself(), { field: "follow" });
    }
    return stations.filter(({ id }) => id === (stationId ?? id) && id !== push?.followId && !exceptIds.includes(id));
  }

  #forgetSilent(): void {
    for (const [epoch, { heardAtMs }] of this.#gateways) {
      if (this.#now() - heardAtMs > SILENCE_MS) this.#gateways.delete(epoch);
    }
  }
}

const collator = new Intl.Collator("en", { numeric: true });

/** Those without a name come last. */
function byName(a: StationInfo, b: StationInfo): number {
  const [first, second] = [a.report?.name ?? "", b.report?.name ?? ""];
  return Number(!first) - Number(!second) || collator.compare(first, second) || collator.compare(a.id, b.id);
}

export function serveStations({ bus }: ServiceContext): StationDirectory {
  const directory = new StationDirectory(nowMs);
  bus.subscribe(GatewayStationsSchema, (stations) => directory.hear(stations));
  bus.respond(StationService.method.listStations, () => ({ stations: directory.list() }));
  bus.respond(StationService.method.pushToStations, (request) => {
    const stations = directory.recipientsOf(request);
    bus.publish(AddressedPushSchema, { push: request.push, stationIds: stations.map(({ id }) => id) });
    return { stations };
  });
  return directory;
}
