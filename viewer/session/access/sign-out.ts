import { ApiError } from "#client/index.ts";

export const REVOKED = "revoked";

/** A reload clears all the previous user's data, from the scene to the sound. */
export function reloadPage({ wasRevoked }: { wasRevoked: boolean }): void {
  history.replaceState(wasRevoked ? REVOKED : null, "");
  location.reload();
}

/** A 429 is a wrong token too, one of many from this address. */
export function needsSignIn(error: unknown): boolean {
  return error instanceof ApiError && (error.status === 401 || error.status === 429);
}
