import type { RouteOptions } from "#contract/api/flight-path-schemas.ts";
import { flightPathMessages } from "#contract/messages/flight-paths.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";

/** Keeps the show's one section within what a show document may hold. */
const MOST_PIECES = 400_000;

/**
 * A track that was read, but cannot be flown with the options given. `field` is the option at fault. `trackStart` is
 * where a track that lies elsewhere begins, as `lat,lon[,m]`.
 */
export class FlightPathError extends RequestFailure {
  constructor(cause: CodedMessage, field?: keyof RouteOptions, trackStart?: string) {
    super(422, cause, { ...(field && { field }), ...(trackStart && { trackStart }) });
  }
}

export function checkPieceCount(count: number): void {
  if (count > MOST_PIECES) throw new FlightPathError(flightPathMessages.flightPathTooManyKeys({ most: MOST_PIECES }));
}
