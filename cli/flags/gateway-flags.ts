import type { Command } from "commander";
import type { Api } from "#client/api.ts";
import { DEFAULTS } from "#contract/limits/service-defaults.ts";
import { UserError } from "#core/errors/user-error.ts";
import { flag, integerIn, MAX_PORT, matching } from "./parsers.ts";

/** The flags by which a command finds a running system. */
export function addGatewayFlags(command: Command): Command {
  const url = matching(/^https?:\/\/[^\s/]+/, "Write it like http://localhost:8080.");
  return command
    .addOption(flag("--url <url>", "address of the gateway (default: this machine, at --port)", url))
    .addOption(flag("--port <port>", "HTTP port of a gateway on this machine", integerIn(1, MAX_PORT), DEFAULTS.port))
    .addOption(flag("--token <token>", "where sign-in is needed; other users can read a flag, but not the variable"));
}

/** Runs `work` against that system, and turns what can go wrong there into one line. */
export async function withGateway(
  command: Command,
  work: (api: Api, url: string, token: string | undefined) => Promise<void>,
): Promise<void> {
  const { port, url = `http://${DEFAULTS.host}:${port}` } = command.opts<{ url?: string; port: number }>();
  const token = command.opts<{ token?: string }>().token?.trim() || undefined;
  // Checked here, since commander and fetch would both repeat it in their errors.
  if (token && /\p{Cc}/u.test(token)) throw new UserError("--token holds characters that no token has. Copy it again.");
  const [{ Api }, { ApiError }] = await Promise.all([import("#client/api.ts"), import("#client/http.ts")]);
  try {
    await work(new Api(url, { token }), url, token);
  } catch (error) {
    if (error instanceof ApiError && error.status === 401 && !token) {
      throw new UserError(`${url} needs a sign-in. Give a token with --token or SWARMSTAGE_TOKEN.`);
    }
    if (error instanceof TypeError && /CERT|SIGNATURE/.test(Object(error.cause).code)) {
      const remedy = "Use the name that it was made for, and name its issuer's PEM file in NODE_EXTRA_CA_CERTS.";
      throw new UserError(`The certificate of ${url} is not trusted (${Object(error.cause).code}). ${remedy}`);
    }
    if (error instanceof ApiError) throw new UserError(error.message);
    if (error instanceof SyntaxError || (error instanceof TypeError && (error.cause || !URL.canParse(url)))) {
      throw new UserError(`Swarmstage does not answer at ${url}. Start it, or give its address with --url.`);
    }
    throw error;
  }
}
