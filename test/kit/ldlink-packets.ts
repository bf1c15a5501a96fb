// LDLink packets for tests, good and bad, written from the protocol's description and sharing no code with the product.

export const LED = 0x10;
export const POSITION = 0x20;
export const STATE = 0x30;
export const SYNC = 0x40;
export const POLL = 0x50;
export const COMMAND = 0x70;

export interface Header {
  opcode: number;
  universe?: number;
  sequence?: number;
}

export function hex(text: string): Buffer {
  return Buffer.from(text.replaceAll(" ", ""), "hex");
}

export function packet({ opcode, universe = 0, sequence = 0 }: Header, payload: Uint8Array = Buffer.alloc(0)): Buffer {
  const header = Buffer.alloc(12);
  header.write("LDLK\x01");
  header[5] = opcode;
  header.writeUInt16LE(universe, 6);
  header[8] = sequence & 0xff;
  header.writeUInt16LE(payload.length, 9);
  return Buffer.concat([header, payload]);
}

/** Each drone is at (`stamp`, its id, 30) m with `stamp` as its red, which shows what frame it was sent in. */
export function dronePacket(header: Header, ids: number[], stamp = 0, layout?: "global" | "channel"): Buffer {
  const isChannel = layout ? layout === "channel" : header.opcode !== POSITION && Boolean(header.universe);
  const bytes: number[] = [];
  for (const id of ids) {
    bytes.push(...(isChannel ? [id & 0xff] : [id & 0xff, id >> 8]));
    if (header.opcode !== LED) bytes.push(...new Uint8Array(Float32Array.of(stamp, id, 30).buffer));
    if (header.opcode !== POSITION) bytes.push(stamp & 0xff, 128, 7, 255);
  }
  return packet(header, Uint8Array.from(bytes));
}

export function range(count: number, first = 0): number[] {
  return Array.from({ length: count }, (_, i) => first + i);
}

/** Numbers in 0..1 that are the same on every run. */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}
