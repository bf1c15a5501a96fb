// A browser has one sign-in for all its tabs, in a cookie. A tab that changes it tells the others.
const channel = new BroadcastChannel("swarmstage-sign-in");

/** Null after signing out. */
export function tellOtherTabs(sessionId: string | null): void {
  channel.postMessage(sessionId);
}

export function onOtherTabsSignIn(listener: (sessionId: string | null) => void): void {
  channel.addEventListener("message", ({ data }) => listener(data));
}
