import type { ShowControl, ShowControlChange } from "#contract/api/show-control-schemas.ts";
import { StationApi } from "./station-api.ts";

/** The part of `Api` that concerns timecode and OSC. */
export class ShowControlApi extends StationApi {
  /** The settings of both, and what each has last heard. */
  getShowControl(): Promise<ShowControl> {
    return this.http.json("GET", "/show-control");
  }

  /** 409, with nothing changed, if a port cannot be opened. */
  patchShowControl(change: ShowControlChange): Promise<ShowControl> {
    return this.http.json("PATCH", "/show-control", { body: change });
  }
}
