// The JSON of `/config`: the stage's settings together with those of one ingest.

import { z } from "zod";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { DMX_PORTS, HIGHEST_UNIVERSE } from "../limits/dmx-limits.ts";
import { DEFAULTS, MOST_ALLOWED_SENDERS } from "../limits/service-defaults.ts";
import { MOST_SKYBRUSH_SERVERS, SKYBRUSH_PORT } from "../limits/skybrush-limits.ts";
import { refusedAs } from "../messages/validation.ts";
import { integerFrom, oneOf, onOrOff } from "./field-schemas.ts";
import { stageSettings } from "./stage-settings-schemas.ts";

const MAX_LIST_LENGTHS = { mavlinkPorts: 64, allowedSenders: MOST_ALLOWED_SENDERS, outputs: 8 } as const;

const port = integerFrom(1, 65_535);
const idOffset = integerFrom(0, MAX_DRONES - 1);

const HOST_NAME = /^\w[\w.-]{0,252}$/;
/** A link-local IPv6 address ends in its interface, like `%eth0`. */
const isHost = (text: string): boolean =>
  HOST_NAME.test(text) || z.ipv6().safeParse(text.replace(/%[\w.-]{1,32}$/, "")).success;

function textThat(isValid: (text: string) => boolean, refusal: ReturnType<typeof refusedAs>): z.ZodString {
  return z.string(refusal.error).trim().refine(isValid, refusal);
}

function listOf<Item extends z.ZodType>(item: Item, max: number, example: string): z.ZodArray<Item> {
  return z.array(item, { error: `Give a list, like ${example}` }).max(max, { error: `Give at most ${max}` });
}

function noneTwice<Item>(keyOf: (item: Item) => unknown): (items: Item[], context: z.RefinementCtx) => void {
  return (items, context) => {
    // Zod goes on to here after a bad item, which may lack what the key is made of.
    if (context.issues.length > 0) return;
    const keys = items.map(keyOf);
    const index = keys.findIndex((key, i) => keys.indexOf(key) < i);
    if (index < 0) return;
    const message = `List ${keys[index]} only once`;
    context.addIssue({ code: "custom", path: [index], message, params: { code: "listedTwice" } });
  };
}

const udpBind = textThat(
  (text) => text === "" || isHost(text),
  refusedAs(
    "notOwnAddress",
    `Give an address of the machine that runs ingest, or ${DEFAULTS.udpBind} for all interfaces`,
  ),
);

const MAVLINK_PORT = '{"port":14551,"idOffset":0}';
const mavlinkPortError = { error: `Give it like ${MAVLINK_PORT}` };
const mavlinkPortsOf = <Item extends z.ZodType<{ port: number }>>(item: Item): z.ZodArray<Item> =>
  listOf(item, MAX_LIST_LENGTHS.mavlinkPorts, `[${MAVLINK_PORT}]`)
    .superRefine(noneTwice(({ port }) => port))
    .describe("Further ports that take MAVLink only");

const addressOrRange = z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()]);
export const allowedSender = textThat(
  (text) => addressOrRange.safeParse(text).success,
  refusedAs("notAddressOrRange", "Give an IP address, like 192.168.1.20, or a range, like 192.168.1.0/24"),
);

const TARGET = '{"host":"192.168.1.30","port":14555}';
const targetError = refusedAs(
  "notHostAndPort",
  `Give it like ${TARGET} or "192.168.1.30:14555", with a port from 1 to 65535`,
);
const host = textThat(isHost, refusedAs("notHost", "Give the IP address or the name of one machine"));
const target = z.strictObject({ host, port }, targetError.error);
const outputsOf = <Item extends z.ZodType<z.infer<typeof target>>>(item: Item): z.ZodArray<Item> =>
  listOf(item, MAX_LIST_LENGTHS.outputs, `[${TARGET}]`)
    .superRefine(noneTwice(({ host, port }) => `${host.toLowerCase()}:${port}`))
    .describe("Where the swarm is re-sent as LDLink");

function targetFromText(given: unknown, context: z.RefinementCtx): unknown {
  if (typeof given !== "string") return given;
  const [, bracketed, plain, digits] = /^(?:\[(.+)\]|([^:]+)):(\d+)$/.exec(given.trim()) ?? [];
  const { data } = target.safeParse({ host: bracketed ?? plain, port: Number(digits) });
  if (!data) context.addIssue({ code: "custom", message: targetError.error, params: targetError.params });
  return data ?? given;
}

const lenientTarget = z.preprocess(
  targetFromText,
  z
    .strictObject({ host: host.optional(), address: host.optional(), port }, targetError.error)
    .refine(({ host, address }) => (host === undefined) !== (address === undefined), targetError)
    .transform(({ host, address, port }) => ({ host: host ?? address ?? "", port })),
);

const SERVER = `{"host":"192.168.1.10","port":${SKYBRUSH_PORT},"idOffset":0}`;
const serverError = refusedAs(
  "notHostAndPort",
  `Give it like ${SERVER} or "192.168.1.10:${SKYBRUSH_PORT}", with a port from 1 to 65535`,
);
const shownServer = z.strictObject(
  {
    host,
    port,
    idOffset,
    user: z.string().max(256).optional(),
    hasPassword: onOrOff.optional().describe("Only given, never taken"),
  },
  serverError.error,
);
const server = shownServer.extend({
  password: z.string().max(4096).optional().describe("Or, without a user, a token. Left out, it stays; empty, it goes"),
});
export type SkybrushServer = z.infer<typeof server>;
const serversOf = <Item extends z.ZodType<z.infer<typeof target>>>(item: Item): z.ZodArray<Item> =>
  listOf(item, MOST_SKYBRUSH_SERVERS, `[${SERVER}]`)
    .superRefine(noneTwice(({ host, port }) => `${host.toLowerCase()}:${port}`))
    .describe("The Skybrush Servers that are read");

/** The port may be left out, and `address` may stand for the host or for both. */
function serverFromShortForm(given: unknown, context: z.RefinementCtx): unknown {
  const { address, ...rest } = typeof given === "string" ? { address: given } : Object(given);
  if (typeof address !== "string" || "host" in rest) return given;
  const found = isHost(address.trim()) ? { host: address } : targetFromText(address, context);
  return typeof found === "object" ? { ...found, ...rest } : given;
}

const lenientServer = z.preprocess(
  serverFromShortForm,
  server.extend({ port: port.default(SKYBRUSH_PORT), idOffset: idOffset.default(0) }),
);

export const receiverSettings = z.strictObject({
  udpPort: port.describe("Takes LDLink and MAVLink"),
  udpBind: udpBind.describe(`The address that every port listens on; ${DEFAULTS.udpBind} is all interfaces`),
  enableInput: onOrOff,
  mavlinkVersion: oneOf(["v2", "v1", "none"]).describe("v2 takes both versions"),
  mavlinkPorts: mavlinkPortsOf(z.strictObject({ port, idOffset }, mavlinkPortError)),
  universeZero: oneOf(["auto", "global", "channel"]),
  allowedSenders: listOf(allowedSender, MAX_LIST_LENGTHS.allowedSenders, '["192.168.1.0/24"]').describe(
    "Addresses and CIDR ranges; empty allows all",
  ),
  aircraftSenders: listOf(allowedSender, MAX_LIST_LENGTHS.allowedSenders, '["192.168.1.20"]').describe(
    "Addresses and CIDR ranges whose LDLink drones are real aircraft",
  ),
  skybrushServers: serversOf(server),
  dmxArtnetPort: port.nullable().describe(`Takes Art-Net DMX, usually on ${DMX_PORTS.artnet}; null is off`),
  dmxSacnPort: port.nullable().describe(`Takes sACN, usually on ${DMX_PORTS.sacn}; null is off`),
  dmxArtnetOffset: integerFrom(1 - HIGHEST_UNIVERSE.artnet, HIGHEST_UNIVERSE.sacn).describe(
    "Added to an Art-Net universe to give the rig's",
  ),
  dmxArtnetMerge: oneOf(["htp", "ltp"]).describe("Of two Art-Net senders: the highest level, or the latest packet"),
  dmxSacnPreview: onOrOff.describe("Takes sACN that is marked as a preview"),
  enableOutput: onOrOff,
  outputs: outputsOf(target),
});
export type ReceiverSettings = z.infer<typeof receiverSettings>;

/** The receiver settings that are about the stage, and not about one machine's sockets. Parsing drops the others. */
export const sharedSettings = receiverSettings
  .pick({
    enableInput: true,
    mavlinkVersion: true,
    universeZero: true,
    allowedSenders: true,
    aircraftSenders: true,
    dmxArtnetOffset: true,
    dmxArtnetMerge: true,
    dmxSacnPreview: true,
  })
  .partial()
  .strip();
export type SharedSettings = z.infer<typeof sharedSettings>;

export const config = z.strictObject({
  ...receiverSettings.shape,
  skybrushServers: serversOf(shownServer),
  ...stageSettings.shape,
});
export type Config = z.infer<typeof config>;
export type ConfigChange = Partial<
  Omit<Config, "health" | "skybrushServers"> & { health: Partial<Config["health"]>; skybrushServers: SkybrushServer[] }
>;

/** The body of a PATCH, which takes a few short forms besides what GET gives. */
export const configChange = z
  .strictObject(
    {
      ...config.shape,
      health: config.shape.health.partial(),
      udpBind: udpBind.transform((text) => text || DEFAULTS.udpBind),
      mavlinkPorts: mavlinkPortsOf(z.strictObject({ port, idOffset: idOffset.default(0) }, mavlinkPortError)),
      skybrushServers: serversOf(lenientServer),
      outputs: outputsOf(lenientTarget),
    },
    { error: 'Send a JSON object, like {"udpPort":14555}, with Content-Type: application/json' },
  )
  .partial();

export const networkInterface = z.object({ name: z.string(), address: z.string() });
export type NetworkInterface = z.infer<typeof networkInterface>;

export const settingFlag = z.object({
  setting: z.string().describe("Like udpPort or timecode.port"),
  flag: z.string().describe("Like --udp-port, also where its environment variable was given"),
  value: z.string().describe("As on the command line"),
});
export type SettingFlag = z.infer<typeof settingFlag>;

export const ingestQuery = z.object({
  ingest: z
    .string({ error: "Give one instance, as /services lists it" })
    .optional()
    .describe("The instance of the ingest that is meant, where there are several"),
});
