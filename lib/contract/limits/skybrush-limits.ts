// The limits of reading a Skybrush Server, and the words for what becomes of a link and of a line.

export const SKYBRUSH_PORT = 5001;
export const MOST_SKYBRUSH_SERVERS = 16;
/** One line may hold the whole fleet, at about 300 bytes a drone. */
export const MAX_LINE_BYTES = 16 * 2 ** 20;

export const LINK_STATES = ["connecting", "connected", "down", "signInNeeded", "signInRefused"] as const;
export type LinkState = (typeof LINK_STATES)[number];

export type SkybrushFault =
  | "skybrushNotJson"
  | "skybrushLineTooLong"
  | "skybrushLineUnfinished"
  | "skybrushBadStatus"
  | "skybrushLate"
  | "skybrushNoId";
