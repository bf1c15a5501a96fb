// The packets of Art-Net that a lighting node deals with.
import { DMX_PORTS } from "#contract/limits/dmx-limits.ts";
import { DMX_SLOTS } from "#contract/stream/dmx-levels.ts";

const NAME = Buffer.from("Art-Net\0");
const OPCODES = { poll: 0x2000, pollReply: 0x2100, dmx: 0x5000, sync: 0x5200, timecode: 0x9700 };
const OLDEST_VERSION = 14;
const DMX_HEADER_BYTES = 18;
const POLL_REPLY_BYTES = 239;
const PORTS_PER_REPLY = 4;
const MOST_REPLIES = 255;

export interface ArtDmx {
  kind: "dmx";
  /** From 0. */
  universe: number;
  /** 1 to 255, or 0 if the sender does not count. */
  sequence: number;
  /** A view of the datagram, from slot 1. */
  slots: Uint8Array;
}

export type ArtNetPacket = ArtDmx | { kind: "poll" | "sync" | "timecode" | "other" | "malformed" };

export function readArtNet(datagram: Uint8Array): ArtNetPacket {
  if (datagram.length < 12 || NAME.compare(datagram, 0, NAME.length) !== 0) return { kind: "malformed" };
  const opcode = datagram[8] | (datagram[9] << 8);
  if (opcode === OPCODES.timecode) return { kind: "timecode" };
  if (opcode !== OPCODES.dmx && opcode !== OPCODES.sync && opcode !== OPCODES.poll) return { kind: "other" };
  if (((datagram[10] << 8) | datagram[11]) < OLDEST_VERSION) return { kind: "malformed" };
  if (opcode !== OPCODES.dmx) return { kind: opcode === OPCODES.sync ? "sync" : "poll" };

  // The count should be even, but some senders give an odd one.
  const count = (datagram[16] << 8) | datagram[17];
  const end = DMX_HEADER_BYTES + count;
  if (count === 0 || count > DMX_SLOTS || datagram.length < end || datagram[15] > 0x7f) return { kind: "malformed" };
  const universe = datagram[14] | (datagram[15] << 8);
  return { kind: "dmx", universe, sequence: datagram[12], slots: datagram.subarray(DMX_HEADER_BYTES, end) };
}

export interface ArtNetNode {
  /** IPv4. */
  address: string;
  name: string;
  /** Ascending, from 0. */
  universes: readonly number[];
}

/** A reply lists up to four universes, which must differ only in their lowest four bits. So a node gives several. */
export function writePollReplies(node: ArtNetNode): Uint8Array[] {
  const pages: number[][] = [[]];
  for (const universe of node.universes) {
    const page = pages[pages.length - 1];
    if (page.length < PORTS_PER_REPLY && (page[0] ?? universe) >> 4 === universe >> 4) page.push(universe);
    else pages.push([universe]);
  }
  return pages.slice(0, MOST_REPLIES).map((universes, index) => writePollReply({ ...node, universes }, index + 1));
}

function writePollReply({ address, name, universes }: ArtNetNode, bindIndex: number): Uint8Array {
  const reply = Buffer.alloc(POLL_REPLY_BYTES);
  const addressBytes = address.split(".").map(Number);
  const [first = 0] = universes;
  reply.set(NAME);
  reply.writeUInt16LE(OPCODES.pollReply, 8);
  reply.set(addressBytes, 10);
  reply.writeUInt16LE(DMX_PORTS.artnet, 14);
  reply.set([first >> 8, (first >> 4) & 0xf], 18);
  reply.writeUInt16BE(0x00ff, 20); // The OEM code for an unknown maker.
  reply.write(name, 26, 17);
  reply.write(name, 44, 63);
  reply[173] = universes.length;
  for (const [port, universe] of universes.entries()) {
    reply[174 + port] = 0x80; // It outputs DMX512.
    reply[190 + port] = universe & 0xf;
  }
  reply[200] = 0x06; // Its style: a visualiser.
  reply.set(addressBytes, 207);
  reply[211] = bindIndex;
  reply[212] = 0x08; // It takes 15-bit universes.
  return reply;
}
