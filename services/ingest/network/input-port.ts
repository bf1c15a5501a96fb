import type { Network } from "#formats/mavlink/reader.ts";

/** A port that datagrams arrive on. */
export interface InputPort extends Network {
  mavlinkOnly: boolean;
}

/** The LDLink port, whatever its number. It takes MAVLink too. */
export const MAIN_INPUT: InputPort = { port: 0, idOffset: 0, mavlinkOnly: false };
