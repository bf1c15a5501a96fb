import { VenueApi } from "./venue-api.ts";

/** The part of `Api` that turns GPS tracks into shows. */
export class RouteApi extends VenueApi {}
