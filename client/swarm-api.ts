import type { Config, ConfigChange, NetworkInterface } from "#contract/api/config-schemas.ts";
import type { Problem, ServiceInfo, Source, Stats } from "#contract/api/status-schemas.ts";
import type { Anchor, Drone, DronePage, PositionCm, RollCall } from "#contract/api/swarm-schemas.ts";
import type { StationLabel } from "#contract/stream/station-label.ts";
import { formatIdRanges } from "#core/drones/id-ranges.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import { Http } from "./http.ts";

export interface DroneQuery {
  /** A list, or text such as `1,5-9`. */
  ids?: string | readonly number[];
  /** Lost drones are listed only when asked for. */
  status?: Drone["status"];
  offset?: number;
  /** 1,000 unless given; 65,536 at most. */
  limit?: number;
}

/** The part of `Api` that concerns the swarm, the anchor and the settings. */
export class SwarmApi {
  protected readonly http: Http;

  constructor(gatewayUrl: string, { token, station }: { token?: string | undefined; station?: StationLabel } = {}) {
    this.http = new Http(gatewayUrl, token, station);
  }

  getDrones({ ids, ...query }: DroneQuery = {}): Promise<DronePage> {
    return this.http.json("GET", "/drones", { query: { ...query, ids: textOfIds(ids) } });
  }

  getDroneIds(): Promise<{ ids: number[] }> {
    return this.http.json("GET", "/drones/ids");
  }

  getDrone(id: number): Promise<Drone> {
    return this.http.json("GET", `/drones/${id}`);
  }

  clearDrones(): Promise<{ cleared: number }> {
    return this.http.json("DELETE", "/drones");
  }

  getStats(): Promise<Stats> {
    return this.http.json("GET", "/stats");
  }

  getSources(): Promise<{ sources: Source[] }> {
    return this.http.json("GET", "/sources");
  }

  getServices(): Promise<{ services: ServiceInfo[] }> {
    return this.http.json("GET", "/services");
  }

  /** Takes a service that is gone for good off the problem list, until it runs again. */
  retireService(name: string): Promise<{ name: string }> {
    return this.http.json("DELETE", `/services/${encodeURIComponent(name)}`);
  }

  getProblems(): Promise<{ problems: Problem[] }> {
    return this.http.json("GET", "/problems");
  }

  /** Calls the given drones; otherwise those of the setting `expectedIds` or, without that, all that were seen. */
  getRollCall(ids?: string | readonly number[]): Promise<RollCall> {
    return this.http.json("GET", "/roll-call", { query: { ids: textOfIds(ids) } });
  }

  /** `ingest` names an instance, and is needed only where there are several. */
  getConfig(query: { ingest?: string } = {}): Promise<Config> {
    return this.http.json("GET", "/config", { query });
  }

  patchConfig(change: ConfigChange, query: { ingest?: string } = {}): Promise<Config> {
    return this.http.json("PATCH", "/config", { query, body: change });
  }

  getInterfaces(query: { ingest?: string } = {}): Promise<{ interfaces: NetworkInterface[] }> {
    return this.http.json("GET", "/config/interfaces", { query });
  }

  getAnchor(): Promise<Anchor> {
    return this.http.json("GET", "/anchor");
  }

  setAnchor(place: GeoPoint): Promise<Anchor> {
    return this.http.json("PUT", "/anchor", { body: place });
  }

  resetAnchor(): Promise<Anchor> {
    return this.http.json("DELETE", "/anchor");
  }

  anchorFromFirstDrone(): Promise<Anchor> {
    return this.http.json("POST", "/anchor/from-first-drone");
  }

  anchorFromParkedFleet(): Promise<Anchor> {
    return this.http.json("POST", "/anchor/from-parked-fleet");
  }

  toLocal({ latitude, longitude, altitudeM }: GeoPoint): Promise<{ positionCm: PositionCm }> {
    return this.http.json("GET", "/anchor/to-local", { query: { latitude, longitude, altitudeM } });
  }
}

/** A blank `ids` would mean all drones, so an empty list is sent as a lone comma. */
export function textOfIds(ids: string | readonly number[] | undefined): string | undefined {
  return typeof ids === "object" ? formatIdRanges(ids) || "," : ids;
}
