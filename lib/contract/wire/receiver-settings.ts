// Settings between their JSON and their messages on the bus.

import { isDeepStrictEqual } from "node:util";
import type { MessageInitShape } from "@bufbuild/protobuf";
import type * as wire from "#proto";
import { type ReceiverSettings, type SharedSettings, sharedSettings } from "../api/config-schemas.ts";
import { parseRequest } from "../api/parse-request.ts";

const OFF = 0;

export function receiverSettingsToWire(
  settings: Partial<ReceiverSettings>,
): MessageInitShape<typeof wire.ReceiverSettingsSchema> {
  const { mavlinkPorts, allowedSenders, aircraftSenders, skybrushServers, outputs, ...plain } = settings;
  return {
    ...plain,
    dmxArtnetPort: plain.dmxArtnetPort === null ? OFF : plain.dmxArtnetPort,
    dmxSacnPort: plain.dmxSacnPort === null ? OFF : plain.dmxSacnPort,
    mavlinkPorts: mavlinkPorts && { items: mavlinkPorts },
    allowedSenders: allowedSenders && { items: allowedSenders },
    aircraftSenders: aircraftSenders && { items: aircraftSenders },
    skybrushServers: skybrushServers && { items: skybrushServers },
    outputs: outputs && { items: outputs },
  };
}

/** The values are yet to be checked. */
export function receiverSettingsFromWire(settings: wire.ReceiverSettings): Record<keyof ReceiverSettings, unknown> {
  const { udpPort, udpBind, enableInput, mavlinkVersion, universeZero, enableOutput } = settings;
  const { dmxArtnetPort, dmxSacnPort, dmxArtnetOffset, dmxArtnetMerge, dmxSacnPreview } = settings;
  return {
    ...{ udpPort, udpBind, enableInput, mavlinkVersion, universeZero, enableOutput },
    ...{ dmxArtnetOffset, dmxArtnetMerge, dmxSacnPreview },
    dmxArtnetPort: dmxArtnetPort === OFF ? null : dmxArtnetPort,
    dmxSacnPort: dmxSacnPort === OFF ? null : dmxSacnPort,
    mavlinkPorts: settings.mavlinkPorts?.items.map(({ port, idOffset }) => ({ port, idOffset })),
    allowedSenders: settings.allowedSenders?.items,
    aircraftSenders: settings.aircraftSenders?.items,
    skybrushServers: settings.skybrushServers?.items.map(({ $typeName, $unknown, ...server }) => server),
    outputs: settings.outputs?.items.map(({ host, port }) => ({ host, port })),
  };
}

/** Only those that are set. */
export function sharedSettingsFromWire(settings: wire.ReceiverSettings): SharedSettings {
  const given = Object.entries(receiverSettingsFromWire(settings)).filter(([, value]) => value !== undefined);
  return parseRequest(sharedSettings, Object.fromEntries(given));
}

/** The fields of `current` to which `change` gives another value. */
export function differences<Settings extends object>(current: Settings, change: Partial<Settings>): Partial<Settings> {
  const different: Partial<Settings> = {};
  for (const field in current) {
    const value = change[field];
    if (value !== undefined && !isDeepStrictEqual(value, current[field])) different[field] = value;
  }
  return different;
}
