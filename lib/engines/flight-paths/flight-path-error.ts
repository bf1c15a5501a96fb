import { RequestFailure } from "#core/errors/request-failure.ts";

/** Keeps the show's one section within what a show document may hold. */
const MOST_PIECES = 400_000;

/** A track that was read, but cannot be flown with the options given. Options are named as the API names them. */
export class FlightPathError extends RequestFailure {
  constructor(cause: string) {
    super(422, cause);
  }
}

export function checkPieceCount(count: number): void {
  if (count <= MOST_PIECES) return;
  const most = MOST_PIECES.toLocaleString("en");
  throw new FlightPathError(`The route needs over ${most} keys a curve. Denoise it, or give a larger toleranceM.`);
}
