// Packets as lighting desks send them.

type Levels = ArrayLike<number>;

function artNet(opcode: number, ...rest: number[]): Buffer {
  return Buffer.from([...Buffer.from("Art-Net\0"), opcode & 0xff, opcode >> 8, 0, 14, ...rest]);
}

export const ART_POLL = artNet(0x2000, 0, 0);
export const ART_SYNC = artNet(0x5200, 0, 0);

/** Art-Net counts universes from 0. */
export function artDmx(universe: number, levels: Levels, sequence = 0): Buffer {
  const header = artNet(0x5000, sequence, 0, universe & 0xff, universe >> 8, levels.length >> 8, levels.length & 0xff);
  return Buffer.concat([header, Uint8Array.from(levels)]);
}

export interface SacnFields {
  /** Also gives the CID. */
  name?: string;
  priority?: number;
  /** Unless given, one more than in the last packet of this source and universe. */
  sequence?: number;
  options?: number;
  startCode?: number;
}

const sequences = new Map<string, number>();

export function sacn(universe: number, levels: Levels, fields: SacnFields = {}): Buffer {
  const { name = "Desk", priority = 100, options = 0, startCode = 0 } = fields;
  const sequence = fields.sequence ?? (sequences.get(`${name} ${universe}`) ?? 0) + 1;
  sequences.set(`${name} ${universe}`, sequence);
  const packet = Buffer.alloc(126 + levels.length);
  packet.write("\0\x10\0\0ASC-E1.17");
  for (const at of [16, 38, 115]) packet.writeUInt16BE(0x7000 + packet.length - at, at);
  packet.writeUInt32BE(4, 18);
  packet.write(name, 22, 16);
  packet.writeUInt32BE(2, 40);
  packet.write(name, 44, 63);
  packet.set([priority, 0, 0, sequence, options, universe >> 8, universe], 108);
  packet.set([0x02, 0xa1, 0, 0, 0, 1], 117);
  packet.writeUInt16BE(levels.length + 1, 123);
  packet[125] = startCode;
  packet.set(levels, 126);
  return packet;
}
