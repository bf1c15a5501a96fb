import "./sign-in.css";
import { render } from "preact";
import { Api, type Session } from "#client/index.ts";
import { lacksToken, presentSession } from "#session/access/present-session.ts";
import { readPasted, splitFragment } from "#session/access/share-link.ts";
import { needsSignIn, onOtherTabsSignIn, REVOKED, reloadPage, tellOtherTabs } from "#session/access/sign-out.ts";
import { SignIn } from "./sign-in.tsx";
import { SwitchQuestion } from "./switch-question.tsx";

const RETRY_MS = 2000;

/**
 * Resolves once this browser may open the console, after asking for a token if one is needed. Undefined if the gateway
 * is unavailable; the console then reports the outage.
 */
export async function authenticate(gatewayUrl: string, root: HTMLElement): Promise<Session | undefined> {
  let session: Session | undefined;
  onOtherTabsSignIn((id) => id !== session?.id && reloadPage({ wasRevoked: false }));
  session = await findSession(gatewayUrl, root);
  return session;
}

async function findSession(gatewayUrl: string, root: HTMLElement): Promise<Session | undefined> {
  const api = new Api(gatewayUrl);
  const { token, rest } = splitFragment(location.hash);
  const wasRevoked = history.state === REVOKED;
  replaceFragment(rest);
  // Opening a link in this tab changes only the fragment, and does not reload the page.
  addEventListener("hashchange", (event) => {
    if (splitFragment(location.hash).token === undefined) return;
    event.stopImmediatePropagation();
    location.reload();
  });

  const linked = readPasted(token ?? "").token;
  let failure: unknown;
  try {
    if (linked) return await signInAs(gatewayUrl, linked, root);
    if (!(await lacksToken(gatewayUrl))) return await api.getSession();
  } catch (error) {
    if (!linked && !needsSignIn(error)) return undefined;
    if (linked) failure = error;
  }
  const session = await new Promise<Session>((resolve) => {
    const signIn = async (pasted: string, view: string): Promise<void> => {
      const signedIn = await signInAs(gatewayUrl, pasted, root);
      if (view) replaceFragment(view);
      resolve(signedIn);
    };
    render(<SignIn wasRevoked={wasRevoked} linkFailure={failure} signIn={signIn} />, root);
    if (linked && !needsSignIn(failure)) keepTrying(gatewayUrl, linked, root, resolve);
  });
  render(null, root);
  return session;
}

/** Asks first if that would replace somebody's sign-in. Resolves to whoever is signed in after. */
async function signInAs(gatewayUrl: string, token: string, root: HTMLElement): Promise<Session> {
  const api = new Api(gatewayUrl);
  const present = await presentSession(api, gatewayUrl);
  if (present && hasToken(present)) {
    const invited = await new Api(gatewayUrl, { token }).getSession();
    if (hasToken(invited) && invited.id !== present.id) {
      const switches = await new Promise<boolean>((onAnswer) =>
        render(<SwitchQuestion {...{ present, invited, onAnswer }} />, root),
      );
      render(null, root);
      if (!switches) return present;
      await api.signOut();
    }
  }
  const session = await api.signIn(token);
  if (hasToken(session) && session.id !== present?.id) tellOtherTabs(session.id);
  return hasToken(session) ? session : (present ?? session);
}

/** With sign-in off, a console without a token gets a local id. */
function hasToken({ id }: Session): boolean {
  return !id.startsWith("local");
}

/** A kiosk may start before the services do, and nobody is there to open its link again. */
function keepTrying(gatewayUrl: string, token: string, root: HTMLElement, onDone: (session: Session) => void): void {
  setTimeout(() => {
    if (!root.querySelector(".sign-in input")) return;
    signInAs(gatewayUrl, token, root).then(
      onDone,
      (error) => needsSignIn(error) || keepTrying(gatewayUrl, token, root, onDone),
    );
  }, RETRY_MS);
}

function replaceFragment(fragment: string): void {
  history.replaceState(null, "", location.pathname + location.search + fragment);
}
