import { type Command, InvalidArgumentError, Option } from "commander";
import envPaths from "env-paths";
import { configChange } from "#contract/api/config-schemas.ts";
import { DEFAULTS, HEARTBEAT_TIMEOUT_RANGE_S, SERVICE_NAMES } from "#contract/limits/service-defaults.ts";
import { MOST_SKYBRUSH_SERVERS, SKYBRUSH_PORT } from "#contract/limits/skybrush-limits.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { UserError } from "#core/errors/user-error.ts";
import { DEFAULT_PREFIX } from "#runtime/bus/carrier.ts";
import { formatTarget } from "#runtime/network/udp-target.ts";
import type { Options } from "#runtime/service/options.ts";
import { addToList, envNameOf, flag, integerIn, MAX_PORT, matching, numberIn } from "../flags/parsers.ts";
import { natsAccessOf, natsFlags } from "./nats-flags.ts";
import { showControlFlags } from "./show-control-flags.ts";

const port = integerIn(0, MAX_PORT);
const address = matching(/^\S+$/, "Give an address, such as 127.0.0.1.");
const timeout = numberIn(HEARTBEAT_TIMEOUT_RANGE_S.min, HEARTBEAT_TIMEOUT_RANGE_S.max);
const prefix = matching(/^[\w-]+(\.[\w-]+)*$/, "Use letters, digits, - and _, with single dots between parts.");
const instance = matching(/^[\w-]+$/, "Use letters, digits, - and _.");
const opsPort = integerIn(0, MAX_PORT + 1 - SERVICE_NAMES.length);

function addServers(text: string, earlier: string[] = []): string[] {
  const { data } = configChange.shape.skybrushServers.safeParse(addToList(text, earlier));
  if (data) return data.map(formatTarget);
  throw new InvalidArgumentError(
    `Give up to ${MOST_SKYBRUSH_SERVERS} different servers, each like 192.168.1.10:${SKYBRUSH_PORT}.`,
  );
}

/** The flags that `start` and `service` share. */
export function addServiceFlags(command: Command): Command {
  const flags = [
    flag("--port <port>", "HTTP port of the page and the API; 0 picks a free one", port, DEFAULTS.port),
    flag("--host <address>", "address that HTTP listens on", address, DEFAULTS.host),
    flag("--allowed-host <names>", "names besides this machine's own to accept as Host", addToList),
    new Option(
      "--require-auth",
      `ask for a token (default: unless --host is loopback; env: ${envNameOf("require-auth")})`,
    ),
    new Option("--no-require-auth", "let whoever can reach the gateway do everything"),
    new Option("--trust-proxy", `take clients' addresses from X-Forwarded-For (env: ${envNameOf("trust-proxy")})`),
    flag("--tls-cert <file>", "serve HTTPS with this PEM certificate, followed by its chain"),
    flag("--tls-key <file>", "the certificate's PEM private key"),
    flag("--udp-port <port>", `UDP port that senders aim at (default: ${DEFAULTS.udpPort})`, port),
    flag("--udp-bind <address>", "address that UDP listens on (default: all interfaces)", address),
    flag("--universe-zero <layout>", "how to read universe 0 (default: auto)").choices(["auto", "global", "channel"]),
    flag("--skybrush <host:port>", "read this Skybrush Server; repeat it for several", addServers),
    flag(
      "--heartbeat-timeout <seconds>",
      `silence after which a drone is lost (default: ${DEFAULTS.heartbeatTimeoutS})`,
      timeout,
    ),
    flag("--flight-recorder <state>", "record every flight of real aircraft (default: on)").choices(["on", "off"]),
    flag("--stage-name <name>", "name given in answer to an LDLink Poll").default("Swarmstage"),
    new Option("--demo", `show the demo until a real sender appears (env: ${envNameOf("demo")})`),
    new Option("--no-demo", "do not show the demo"),
    flag("--demo-drones <count>", "drones in the demo", integerIn(1, MAX_DRONES), DEFAULTS.demoDrones),
    ...natsFlags(),
    flag("--prefix <subject>", "first part of every subject, to keep stages on one NATS apart", prefix, DEFAULT_PREFIX),
    flag("--instance <name>", "tells services of one name apart (default: host name and process id)", instance),
    flag(
      "--ops-port <port>",
      "first port of /metrics, /healthz and /readyz; 0 picks free ones",
      opsPort,
      DEFAULTS.opsPort,
    ),
    flag("--ops-host <address>", "address of those ports", address, DEFAULTS.opsHost),
    flag("--files-port <port>", "the sequencer's own port for gateways, on --ops-host; 0 picks a free one", port, 0),
    flag(
      "--assets-port <port>",
      "control's own port for the venue's files, on --ops-host; 0 picks a free one",
      port,
      0,
    ),
    ...showControlFlags(),
    flag("--simulator-step <seconds>", "the simulator's fixed step (default: 0.01)", numberIn(0.001, 0.02)),
    flag("--data-dir <folder>", "where services keep their data").default(envPaths("swarmstage", { suffix: "" }).data),
    flag("--log-level <level>", "least level that is logged")
      .choices(["debug", "info", "warn", "error", "silent"])
      .default("info"),
  ];
  for (const option of flags) command.addOption(option);
  return command;
}

export function optionsOf(command: Command): Options {
  const given = command.opts<Omit<Options, "demo" | "allowedHost"> & Partial<Options>>();
  return {
    ...given,
    requireAuth: given.requireAuth ?? switchFromEnv("require-auth"),
    trustProxy: given.trustProxy ?? switchFromEnv("trust-proxy"),
    adminToken: process.env[envNameOf("admin-token")]?.trim() || undefined,
    demo: given.demo ?? switchFromEnv("demo") ?? false,
    standby: command.name() === "service" && (given.standby ?? switchFromEnv("standby")),
    allowedHost: given.allowedHost ?? [],
    natsAccess: natsAccessOf(command),
    startedWith: [],
  };
}

/** Commander would read any value, `false` too, as on. Unset if the variable is. */
function switchFromEnv(flagName: string): boolean | undefined {
  const name = envNameOf(flagName);
  const text = process.env[name]?.trim() ?? "";
  if (text === "") return undefined;
  if (/^(1|true|yes|on)$/i.test(text)) return true;
  if (/^(0|false|no|off)$/i.test(text)) return false;
  throw new UserError(`${name} is "${text}". Set it to true or false.`);
}
