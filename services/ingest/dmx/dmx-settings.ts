import type { ReceiverSettings } from "#contract/api/config-schemas.ts";
import { portsOf } from "../network/sockets.ts";

export const DMX_PORT_FIELDS = ["dmxArtnetPort", "dmxSacnPort"] as const;
export type DmxPortField = (typeof DMX_PORT_FIELDS)[number];

/** A DMX port that is also another input's. DMX ports are shared, so binding one would not always fail. */
export function dmxPortClash(settings: ReceiverSettings): number | undefined {
  const dmxPorts = DMX_PORT_FIELDS.flatMap((field) => settings[field] || []);
  return dmxPorts.find((port, index) => dmxPorts.indexOf(port) < index || portsOf(settings).includes(port));
}
