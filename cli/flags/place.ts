import { InvalidArgumentError } from "commander";
import { anchorIn } from "#contract/api/flight-path-options.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";

export function parsePlace(text: string): GeoPoint {
  const anchor = anchorIn(text);
  if (anchor) return { ...anchor, altitudeM: anchor.altitudeM ?? 0 };
  throw new InvalidArgumentError(
    "Give degrees north and east, and perhaps metres above sea level: 39.9042,116.4074,50.",
  );
}
