import { Api } from "#client/index.ts";
import { presentSession } from "#session/access/present-session.ts";
import { readPasted, splitFragment } from "#session/access/share-link.ts";
import { needsSignIn, onOtherTabsSignIn } from "#session/access/sign-out.ts";

/** The gateway limits an address's wrong tokens, so a refused one is seldom tried again. */
const RETRY_MS = { outage: 2000, refused: 60_000 };

/**
 * Resolves once this browser may watch; until then the page stays blank. A browser has one sign-in, so the link's token
 * is used only if there is none: a screen on an operator's own machine must not sign them out.
 */
export async function untilSignedIn(gatewayUrl: string): Promise<void> {
  const api = new Api(gatewayUrl);
  const { token: written, rest } = splitFragment(location.hash);
  const { token } = readPasted(written ?? "");
  history.replaceState(null, "", location.pathname + location.search + rest);
  // Opening a link in this tab changes only the fragment, and does not reload the page.
  addEventListener("hashchange", () => location.reload());

  let retryNow = (): void => {};
  onOtherTabsSignIn((sessionId) => (sessionId === null ? location.reload() : retryNow()));
  for (;;) {
    let waitMs = RETRY_MS.outage;
    try {
      if (await presentSession(api, gatewayUrl)) return;
      if (token) return void (await api.signIn(token));
      waitMs = RETRY_MS.refused;
    } catch (error) {
      if (needsSignIn(error)) waitMs = RETRY_MS.refused;
    }
    await new Promise<void>((resolve) => {
      retryNow = resolve;
      setTimeout(resolve, waitMs);
    });
  }
}
