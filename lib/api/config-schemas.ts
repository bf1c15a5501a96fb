// The JSON of `/config`: the stage's settings together with those of one ingest.
import { z } from "zod";
import { integerFrom, oneOf, onOrOff } from "./fields.ts";
import { stageSettings } from "./stage-settings.ts";

const port = integerFrom(1, 65_535);

export const receiverSettings = z.strictObject({
  udpPort: port,
  udpBind: z.string(),
  enableInput: onOrOff,
  mavlinkVersion: oneOf(["v2", "v1", "none"]),
  mavlinkPorts: z.array(z.strictObject({ port, idOffset: integerFrom(0, 65_535) })),
  universeZero: oneOf(["auto", "global", "channel"]),
  allowedSenders: z.array(z.string()),
  enableOutput: onOrOff,
  outputs: z.array(z.strictObject({ host: z.string(), port })),
});
export type ReceiverSettings = z.infer<typeof receiverSettings>;

export const config = z.strictObject({ ...receiverSettings.shape, ...stageSettings.shape });
export type Config = z.infer<typeof config>;
export type ConfigChange = Partial<Config>;

export const networkInterface = z.object({ name: z.string(), address: z.string() });
export type NetworkInterface = z.infer<typeof networkInterface>;
