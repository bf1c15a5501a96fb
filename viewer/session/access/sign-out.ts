import { ApiError } from "#client/index.ts";

// A browser has one sign-in for all its tabs, in a cookie. A tab that changes it tells the others.
const channel = new BroadcastChannel("swarmstage-sign-in");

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

/** Null after signing out. */
export function tellOtherTabs(sessionId: string | null): void {
  channel.postMessage(sessionId);
}

export function onOtherTabsSignIn(listener: (sessionId: string | null) => void): void {
  channel.addEventListener("message", ({ data }) => listener(data));
}
