import { ApiError } from "#client/index.ts";

export const REVOKED = "revoked";

/** Loading the page afresh leaves nothing of the old picture, sound or data. */
export function reloadPage({ wasRevoked }: { wasRevoked: boolean }): void {
  history.replaceState(wasRevoked ? REVOKED : null, "");
  location.reload();
}

/** A 429 is a wrong token too, one of many from this address. */
export function needsSignIn(error: unknown): boolean {
  return error instanceof ApiError && (error.status === 401 || error.status === 429);
}
