// The JSON of timecode and OSC.

import { z } from "zod";
import { parseTimecode, TIMECODE_RATES } from "#core/time/timecode.ts";
import { FLEET_TOLERANCE_S, MOST_ALLOWED_SENDERS, SHOW_CONTROL_PORTS } from "../limits/service-defaults.ts";
import { refusedAs } from "../messages/validation.ts";
import { allowedSender } from "./config-schemas.ts";
import { integerFrom, numberFrom, oneOf, onOrOff } from "./field-schemas.ts";
import { codedMessage } from "./message-schemas.ts";

const ALL_INTERFACES = "0.0.0.0";
const ipAddress = z.union([z.ipv4(), z.ipv6()]);
const bindError = refusedAs(
  "notOwnAddress",
  `Give an IP address of the machine, or ${ALL_INTERFACES} for all interfaces`,
);
const allowError = { error: `Give a list of up to ${MOST_ALLOWED_SENDERS}, like ["192.168.1.0/24"]` };
const allow = z.array(allowedSender, allowError).max(MOST_ALLOWED_SENDERS, allowError);
const labelError = { error: 'Give a timecode like "01:00:00:00", or "" for none' };

const portSettings = {
  enabled: onOrOff,
  port: integerFrom(0, 65_535).describe("UDP; 0 picks a free one"),
  bind: z.string(bindError.error).refine((text) => ipAddress.safeParse(text).success, bindError),
};

export const timecodeSettings = z.strictObject({
  ...portSettings,
  allow: allow.describe("Addresses and CIDR ranges; empty allows all"),
  streamId: integerFrom(0, 255).describe("The only stream that is read; 0 is the master"),
  fleetToleranceS: numberFrom(FLEET_TOLERANCE_S.min, FLEET_TOLERANCE_S.max).describe(
    "How far the fleet's clock may be from timecode",
  ),
  fleetStartsAt: z
    .string(labelError)
    .refine((label) => label === "" || parseTimecode(label, 30) !== undefined, labelError)
    .describe("The timecode of the show's start, for that comparison while the fleet is followed"),
});
export type TimecodeSettings = z.infer<typeof timecodeSettings>;

export const oscSettings = z.strictObject({
  ...portSettings,
  allow: allow.describe("Addresses and CIDR ranges; empty allows nobody"),
});
export type OscSettings = z.infer<typeof oscSettings>;

const OFF = { enabled: false, bind: ALL_INTERFACES, allow: [] };
export const TIMECODE_DEFAULTS: TimecodeSettings = {
  ...OFF,
  port: SHOW_CONTROL_PORTS.timecode,
  streamId: 0,
  fleetToleranceS: FLEET_TOLERANCE_S.usual,
  fleetStartsAt: "",
};
export const OSC_DEFAULTS: OscSettings = { ...OFF, port: SHOW_CONTROL_PORTS.osc };

export const showControlChange = z.strictObject(
  { timecode: timecodeSettings.partial().optional(), osc: oscSettings.partial().optional() },
  { error: 'Send a JSON object, like {"timecode":{"enabled":true}}' },
);
export type ShowControlChange = z.infer<typeof showControlChange>;

const STATION_INPUTS = ["ltc", "mtc"] as const;

export const timecodeFeedStart = z.strictObject(
  { input: oneOf(STATION_INPUTS) },
  { error: 'Send a JSON object, like {"input":"ltc"}' },
);
export type StationInput = z.infer<typeof timecodeFeedStart>["input"];

export const fedTimecode = z.strictObject({
  timeS: numberFrom(0, 86_400).describe("Real time since 00:00:00:00"),
  rate: z.literal(TIMECODE_RATES, { error: `Give one of ${TIMECODE_RATES.join(", ")}` }),
  isRunning: onOrOff.describe("False holds the show at that time"),
  atMs: z.number().optional().describe("When it was so, on the clock of the answers' `clockMs`; on arrival by default"),
});
export type FedTimecode = z.infer<typeof fedTimecode>;

export const timecodeFeedReport = z.strictObject(
  { reading: fedTimecode.optional().describe("Left out while there is no signal") },
  { error: 'Send a JSON object, like {"reading":{"timeS":3600,"rate":25,"isRunning":true}}' },
);

export const timecodeFeedState = z.object({
  clockMs: z.number().describe("The sequencer's clock"),
  isInUse: z.boolean().describe("False while this feed is silent, or another sender came first"),
});
export type TimecodeFeedState = z.infer<typeof timecodeFeedState>;

const portStatus = {
  listeningPort: z.int().nullable().describe("Null while the port is not open"),
  failure: z.string().nullable().describe("Why it could not be opened"),
  failureNote: codedMessage.optional().describe("`failure` with its code"),
};

const timecodeStatus = z.object({
  ...portStatus,
  signal: z.enum(["silent", "running", "parked"]),
  last: z
    .object({
      timecode: z.string(),
      rate: z.literal(TIMECODE_RATES),
      input: z.enum(["artNet", ...STATION_INPUTS]),
      sender: z.string().describe("An address and port, or a station's name"),
      ageS: z.number(),
    })
    .nullable(),
  ignored: z
    .object({ sender: z.string(), reason: z.enum(["otherStream", "notAllowed", "secondSender"]) })
    .nullable()
    .describe("Timecode of the last few seconds that is not followed"),
});
export type TimecodeStatus = z.infer<typeof timecodeStatus>;

const oscEvent = z.object({
  message: z.string().describe("Like /swarmstage/seek 12.5; empty if it was not read"),
  sender: z.string(),
  time: z.string().describe("ISO 8601"),
});

export const oscStatus = z.object({
  ...portStatus,
  lastCommand: oscEvent.nullable(),
  lastRefusal: oscEvent
    .extend({ reason: z.string(), reasonNote: codedMessage.describe("`reason` with its code") })
    .nullable(),
});
export type OscStatus = z.infer<typeof oscStatus>;

export const showControl = z.object({
  timecode: timecodeSettings.extend({ status: timecodeStatus }),
  osc: oscSettings.extend({ status: oscStatus }),
});
export type ShowControl = z.infer<typeof showControl>;
