import type { ScreenBackground } from "#contract/limits/programme.ts";

/** The token is in the fragment, which browsers do not send. */
export function programmeLink(gatewayUrl: string, background: ScreenBackground, token?: string): string {
  const query = background === "sky" ? "" : `?background=${background}`;
  return `${gatewayUrl.replace(/\/+$/, "")}/programme${query}${token ? `#token=${encodeURIComponent(token)}` : ""}`;
}

/** In a window of its own, by this browser's sign-in. */
export function openProgramme(background: ScreenBackground): void {
  open(programmeLink(new URL(".", location.href).href, background), "_blank", "noopener,popup,width=1280,height=720");
}
