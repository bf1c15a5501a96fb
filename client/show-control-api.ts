import { StationApi } from "./station-api.ts";

/** The part of `Api` that concerns timecode and OSC. */
export class ShowControlApi extends StationApi {}
