export const MAX_CHANNEL_UNIVERSE = 255;

/** A coordinate further than this from the origin is a sender's mistake. */
export const MAX_COORDINATE_M = 100_000;

/** What can be wrong with a packet. All but `badCoordinate` reject it whole. */
export type Fault =
  | "wrongMagic"
  | "tooShort"
  | "missingReservedByte"
  | "truncated"
  | "unknownOpcode"
  | "badLength"
  | "badUniverse"
  | "badCoordinate";

export type MavlinkFrameFault = "mavlinkNoFrame" | "mavlinkTruncated" | "mavlinkIncompatible" | "mavlinkBadChecksum";

export type MavlinkFault =
  MavlinkFrameFault | "mavlinkOff" | "mavlinkV2Refused" | "mavlinkBadId" | "mavlinkBadValue" | "mavlinkTooManySystems";
