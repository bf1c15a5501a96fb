// The token is in the URL fragment, which browsers do not send, so it reaches no server log.
const TOKEN_PART = "token=";

export interface Invitation {
  token: string | undefined;
  /** The other parts of the fragment as they were written, with their `#`; empty if there are none. */
  rest: string;
}

export function splitFragment(fragment: string): Invitation {
  const parts = fragment.replace(/^#/, "").split("&");
  const rest = parts.filter((part) => part && !part.startsWith(TOKEN_PART)).join("&");
  const written = parts.find((part) => part.startsWith(TOKEN_PART));
  // A plus sign is not a space here: a token that was set by hand may hold one.
  const token = written && (new URLSearchParams(written.replaceAll("+", "%2B")).get("token") ?? "");
  return { token, rest: rest && `#${rest}` };
}

/** A token or a whole link. The token is undefined if there is none that a request could carry. */
export function readPasted(text: string): Invitation {
  const pasted = text.trim();
  const isLink = /^https?:\/\/|#token=/i.test(pasted);
  const { token, rest } = isLink ? splitFragment(pasted.replace(/^[^#]*/, "")) : { token: pasted, rest: "" };
  return { token: token && !/\p{Cc}/u.test(token) ? token : undefined, rest };
}

export function shareLink(address: string, token: string, isKiosk: boolean): string {
  return `${address.replace(/\/+$/, "")}/#${TOKEN_PART}${encodeURIComponent(token)}${isKiosk ? "&kiosk" : ""}`;
}

export function isLoopback(address: string): boolean {
  return /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(address).hostname);
}

/** The page's own address comes first if others can reach it: behind a proxy, the gateway does not know it. */
export function shareAddresses(pageAddress: string, gatewayAddresses: string[]): string[] {
  const all = [...new Set([pageAddress, ...gatewayAddresses].map((address) => address.replace(/\/+$/, "")))];
  const reachable = all.filter((address) => !isLoopback(address));
  return reachable.length > 0 ? reachable : all.slice(0, 1);
}
