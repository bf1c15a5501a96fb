import type { QualityChoice } from "#contract/limits/picture.ts";
import type { ScreenBackground } from "#contract/limits/programme.ts";

/** The token is in the fragment, which browsers do not send. */
export function programmeLink(
  gatewayUrl: string,
  background: ScreenBackground,
  quality: QualityChoice,
  token?: string,
): string {
  const given = new URLSearchParams({
    ...(background !== "sky" && { background }),
    ...(quality !== "auto" && { quality }),
  }).toString();
  const query = given && `?${given}`;
  return `${gatewayUrl.replace(/\/+$/, "")}/programme${query}${token ? `#token=${encodeURIComponent(token)}` : ""}`;
}

/** In a window of its own, by this browser's sign-in. */
export function openProgramme(background: ScreenBackground, quality: QualityChoice = "auto"): void {
  open(
    programmeLink(new URL(".", location.href).href, background, quality),
    "_blank",
    "noopener,popup,width=1280,height=720",
  );
}
