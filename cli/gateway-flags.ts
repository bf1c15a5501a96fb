import type { Command } from "commander";
import type { Api } from "../client/api.ts";
import { DEFAULTS } from "../lib/service/options.ts";
import { UserError } from "../lib/service/user-error.ts";
import { flag, integerIn, matching } from "./flags.ts";

/** The flags by which a command finds a running system. */
export function addGatewayFlags(command: Command): Command {
  return command
    .addOption(
      flag("--url <url>", "address of the gateway (default: this machine, at --port)").argParser(
        matching(/^https?:\/\/[^\s/]+/, "Write it like http://localhost:8080."),
      ),
    )
    .addOption(
      flag("--port <port>", "HTTP port of a gateway on this machine")
        .argParser(integerIn(1, 65_535))
        .default(DEFAULTS.port),
    );
}

/** Runs `work` against that system, and turns what can go wrong there into one line. */
export async function withGateway(command: Command, work: (api: Api, url: string) => Promise<void>): Promise<void> {
  const { port, url = `http://${DEFAULTS.host}:${port}` } = command.opts<{ url?: string; port: number }>();
  const [{ Api }, { ApiError }] = await Promise.all([import("../client/api.ts"), import("../client/http.ts")]);
  try {
    await work(new Api(url), url);
  } catch (error) {
    if (error instanceof ApiError) throw new UserError(error.message);
    if (error instanceof SyntaxError || (error instanceof TypeError && (error.cause || !URL.canParse(url)))) {
      throw new UserError(`Swarmstage does not answer at ${url}. Start it, or give its address with --url.`);
    }
    throw error;
  }
}
