/** The LDLink wire format, shared by the reader and the writer. Everything is little-endian. */

export const HEADER_BYTES = 12;

/** ASCII `LDLK`, read as a little-endian u32. */
export const MAGIC = 0x4b4c444c;

/** The version byte we send. Any is accepted. */
export const VERSION = 1;

/** Where each header field starts. */
export const HeaderOffset = {
  magic: 0,
  version: 4,
  opcode: 5,
  universe: 6,
  sequence: 8,
  payloadLength: 9,
  reserved: 11,
} as const;

export const Opcode = {
  LedData: 0x10,
  PositionData: 0x20,
  StateData: 0x30,
  Sync: 0x40,
  Poll: 0x50,
  PollReply: 0x61,
  Command: 0x70,
} as const;
export type Opcode = (typeof Opcode)[keyof typeof Opcode];

/** The parts an entry is made of. */
export const GLOBAL_ID_BYTES = 2;
export const CHANNEL_ID_BYTES = 1;
export const POSITION_BYTES = 12;
export const COLOR_BYTES = 4;

export const CHANNELS_PER_UNIVERSE = 256;
