import { AccessApi } from "./access-api.ts";

/** The part of `Api` that concerns the venue's stations. */
export class StationApi extends AccessApi {}
