import { writeSync } from "node:fs";
import type { Options } from "#runtime/service/options.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { ignoreRefusal } from "#runtime/storage/data-folder.ts";
import type { TokenStore } from "./token-store.ts";

const STDOUT = 1;
const SHORTEST_SAFE_SECRET = 16;

export async function adoptGivenToken({ options, log }: ServiceContext, tokens: TokenStore): Promise<void> {
  const secret = options.adminToken?.trim();
  if (!secret) return;
  if (secret.length < SHORTEST_SAFE_SECRET) {
    log.warn(`SWARMSTAGE_ADMIN_TOKEN is easy to guess. Give it ${SHORTEST_SAFE_SECRET} or more random characters.`);
  }
  await tokens.adopt(secret);
}

/** Makes an admin token if there is none. Prints it directly to stdout, so that no log level hides it. */
export async function offerFirstToken({ options, problems }: ServiceContext, tokens: TokenStore): Promise<void> {
  const secret = await tokens.ensureAdmin().catch(ignoreRefusal);
  // A thread's own stdout is buffered, and would be lost if another service failed to start just now.
  if (secret) writeSync(STDOUT, invitation(secret, options));
  problems.report("noAdminToken", { count: Number(!tokens.hasAdmin), params: {} });
}

function invitation(secret: string, options: Options): string {
  return `
  Sign-in is required. This admin token is shown only once, so keep it:

    ${secret}

  Sign in at ${gatewayUrl(options)}/#token=${secret}
  (or put /#token=… after any other address of the gateway).

`;
}

/** A best guess, from control's own flags. */
function gatewayUrl({ host, port, tlsCert }: Options): string {
  const name = ["0.0.0.0", "::"].includes(host) ? "localhost" : host.includes(":") ? `[${host}]` : host;
  return `${tlsCert ? "https" : "http"}://${name}:${port || "<port>"}`;
}
