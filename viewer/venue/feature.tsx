import type { Feature } from "../shell/feature.ts";
import { venueOf } from "./venue-state.ts";

export const venue: Feature = {
  layers: (station) => [venueOf(station).dressing],
};
