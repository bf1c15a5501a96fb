import { type ReceiverSettings, receiverSettings, type SkybrushServer } from "#contract/api/config-schemas.ts";
import { DEFAULTS } from "#contract/limits/service-defaults.ts";
import { listenError } from "#runtime/network/listen-error.ts";
import { formatTarget, parseTarget } from "#runtime/network/udp-target.ts";
import type { Options } from "#runtime/service/options.ts";
import type { DataFolder, StoredDocument } from "#runtime/storage/data-folder.ts";
import { MAIN_INPUT } from "../network/input-port.ts";
import { type BindFailure, blamesPort } from "../network/sockets.ts";

const FORMAT = 1;
/** The file may hold passwords. */
const OWNER_ONLY = 0o600;

/** Only the fields that were ever changed, so that the rest follow a new version's defaults. */
export type StoredSettings = StoredDocument<Partial<ReceiverSettings>>;

export function openStoredSettings(data: DataFolder, { instance }: Options): Promise<StoredSettings> {
  const name = instance === undefined ? "settings.json" : `settings.${instance}.json`;
  return data.open(name, FORMAT, receiverSettings.partial(), {}, OWNER_ONLY);
}

/** A flag beats what is stored, which beats the default. */
export function startingSettings(flags: Partial<Options>, stored: Partial<ReceiverSettings> = {}): ReceiverSettings {
  return {
    udpPort: flags.udpPort ?? stored.udpPort ?? DEFAULTS.udpPort,
    udpBind: (flags.udpBind ?? stored.udpBind) || DEFAULTS.udpBind,
    enableInput: stored.enableInput ?? true,
    mavlinkVersion: stored.mavlinkVersion ?? "v2",
    mavlinkPorts: stored.mavlinkPorts ?? [],
    universeZero: flags.universeZero ?? stored.universeZero ?? "auto",
    allowedSenders: stored.allowedSenders ?? [],
    aircraftSenders: stored.aircraftSenders ?? [],
    skybrushServers: startingServers(flags, stored),
    dmxArtnetPort: startingPort(flags.dmxArtnetPort ?? stored.dmxArtnetPort),
    dmxSacnPort: startingPort(flags.dmxSacnPort ?? stored.dmxSacnPort),
    dmxArtnetOffset: stored.dmxArtnetOffset ?? 1,
    dmxArtnetMerge: stored.dmxArtnetMerge ?? "htp",
    dmxSacnPreview: stored.dmxSacnPreview ?? false,
    enableOutput: stored.enableOutput ?? false,
    outputs: stored.outputs ?? [],
  };
}

function startingPort(given: number | "off" | null | undefined): number | null {
  return typeof given === "number" ? given : null;
}

/** The flag gives only addresses, so a server that is also stored keeps its offset and its credentials. */
function startingServers(
  { skybrush }: Partial<Options>,
  { skybrushServers = [] }: Partial<ReceiverSettings>,
): SkybrushServer[] {
  const storedAt = (address: string) => skybrushServers.find((server) => formatTarget(server) === address);
  return skybrush?.map((address) => storedAt(address) ?? { ...parseTarget(address), idOffset: 0 }) ?? skybrushServers;
}

/** A stored value that cannot be bound is only a problem, since it takes a running stage to correct it. */
export function refuseBadFlags(failures: readonly BindFailure[], flags: Options, stored: StoredSettings): void {
  const failure = failures.find(({ input }) => input === MAIN_INPUT);
  if (!failure) return;
  const field = blamesPort(failure) ? "udpPort" : "udpBind";
  if (flags[field] === undefined && stored.initial?.[field] !== undefined) return;
  const { error, host, port } = failure;
  throw listenError(error, { protocol: "UDP", host, port, portFlag: "--udp-port", hostFlag: "--udp-bind" });
}
