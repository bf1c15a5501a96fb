import type { Api, Session } from "#client/index.ts";
import { needsSignIn } from "./sign-out.ts";

/** Who this browser is signed in as. Undefined if it must sign in first. */
export async function presentSession(api: Api, gatewayUrl: string): Promise<Session | undefined> {
  if (await lacksToken(gatewayUrl)) return undefined;
  return api.getSession().catch((error: unknown) => (needsSignIn(error) ? undefined : Promise.reject(error)));
}

export async function lacksToken(gatewayUrl: string): Promise<boolean> {
  const response = await fetch(new URL("entrance", gatewayUrl));
  const answer: { lacksToken?: unknown } = response.ok ? await response.json() : {};
  return answer.lacksToken === true;
}
