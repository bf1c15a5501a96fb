import type { PushRequest, StationInfo } from "#contract/api/station-schemas.ts";
import { AccessApi } from "./access-api.ts";

/** The part of `Api` that concerns the venue's stations. */
export class StationApi extends AccessApi {
  /** Those of all gateways, by name. */
  getStations(): Promise<{ stations: StationInfo[] }> {
    return this.http.json("GET", "/stations");
  }

  /** `id` may be `all`. Resolves to the stations that it was sent to. */
  pushToStation(id: string, push: PushRequest): Promise<{ stations: StationInfo[] }> {
    return this.http.json("POST", `/stations/${encodeURIComponent(id)}/push`, { body: push });
  }
}
