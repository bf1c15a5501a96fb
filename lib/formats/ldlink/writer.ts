import {
  CHANNEL_ID_BYTES,
  COLOR_BYTES,
  GLOBAL_ID_BYTES,
  HEADER_BYTES,
  HeaderOffset,
  MAGIC,
  Opcode,
  POSITION_BYTES,
  VERSION,
} from "./format.ts";

/** Fits an Ethernet frame with room for IPv6 and a tunnel, so no datagram is fragmented. */
const DATAGRAM_BYTES = 1400;

const GLOBAL_STATE_BYTES = GLOBAL_ID_BYTES + POSITION_BYTES + COLOR_BYTES;
const GLOBAL_LED_BYTES = GLOBAL_ID_BYTES + COLOR_BYTES;
const REPLY_BYTES = { count: 4, name: 16 };

export interface SwarmColumns {
  count: number;
  ids: Uint16Array;
  /** North, east, up. */
  positionsM: Float32Array;
  /** Red, green, blue, brightness. */
  colors: Uint8Array;
}

export interface FrameOptions {
  sync?: boolean;
  /** Further drones, of which only the colour is sent. */
  leds?: Omit<SwarmColumns, "positionsM">;
  /** The header's reserved byte. */
  mark?: number;
}

/** Writes frames as datagrams of global entries, numbered by one counter for every packet. */
export class LdlinkWriter {
  #sequence = 0;
  #mark = 0;
  #view = new DataView(new ArrayBuffer(0));
  #writtenBytes = 0;

  /** The datagrams of one frame, closed by a Sync unless `sync` is false. The next call overwrites them. */
  frame(drones: SwarmColumns, { sync = true, leds, mark = 0 }: FrameOptions = {}): Uint8Array[] {
    const bytes =
      roomFor(drones.count, GLOBAL_STATE_BYTES) + roomFor(leds?.count ?? 0, GLOBAL_LED_BYTES) + HEADER_BYTES;
    if (bytes > this.#view.byteLength) this.#view = new DataView(new ArrayBuffer(bytes));
    this.#writtenBytes = 0;
    this.#mark = mark;
    const datagrams = this.#entries(drones, drones.positionsM);
    if (leds) datagrams.push(...this.#entries(leds));
    if (sync) datagrams.push(this.#beginPacket(Opcode.Sync, 0));
    return datagrams;
  }

  #entries({ count, ids, colors }: Omit<SwarmColumns, "positionsM">, positionsM?: Float32Array): Uint8Array[] {
    const view = this.#view;
    const opcode = positionsM ? Opcode.StateData : Opcode.LedData;
    const entryBytes = positionsM ? GLOBAL_STATE_BYTES : GLOBAL_LED_BYTES;
    const colorOffset = entryBytes - COLOR_BYTES;
    const datagrams: Uint8Array[] = [];
    for (let drone = 0; drone < count; ) {
      const entries = entriesInNextDatagram(count - drone, entryBytes);
      let at = this.#writtenBytes + HEADER_BYTES;
      datagrams.push(this.#beginPacket(opcode, entries * entryBytes));
      for (const end = drone + entries; drone < end; drone++, at += entryBytes) {
        view.setUint16(at, ids[drone], true);
        for (let axis = 0; positionsM && axis < 3; axis++)
          view.setFloat32(at + GLOBAL_ID_BYTES + axis * 4, positionsM[drone * 3 + axis], true);
        for (let part = 0; part < COLOR_BYTES; part++) view.setUint8(at + colorOffset + part, colors[drone * 4 + part]);
      }
    }
    return datagrams;
  }

  /** Writes a header for universe 0 and returns the whole packet, its payload yet to be filled. */
  #beginPacket(opcode: Opcode, payloadBytes: number): Uint8Array {
    const view = this.#view;
    const at = this.#writtenBytes;
    writeHeader(view, at, opcode, this.#sequence, payloadBytes);
    view.setUint8(at + HeaderOffset.reserved, this.#mark);
    this.#sequence = (this.#sequence + 1) & 0xff;
    this.#writtenBytes += HEADER_BYTES + payloadBytes;
    return new Uint8Array(view.buffer, at, HEADER_BYTES + payloadBytes);
  }
}

/** The answer to a Poll. A name that is too long is cut between characters. */
export function pollReply(connectedDrones: number, stageName: string, sequence: number): Uint8Array {
  const bytes = new Uint8Array(HEADER_BYTES + REPLY_BYTES.count + REPLY_BYTES.name);
  const view = new DataView(bytes.buffer);
  writeHeader(view, 0, Opcode.PollReply, sequence, bytes.length - HEADER_BYTES);
  view.setUint32(HEADER_BYTES, connectedDrones, true);
  new TextEncoder().encodeInto(stageName, bytes.subarray(HEADER_BYTES + REPLY_BYTES.count));
  return bytes;
}

function writeHeader(view: DataView, at: number, opcode: Opcode, sequence: number, payloadBytes: number): void {
  view.setUint32(at + HeaderOffset.magic, MAGIC, true);
  view.setUint8(at + HeaderOffset.version, VERSION);
  view.setUint8(at + HeaderOffset.opcode, opcode);
  view.setUint16(at + HeaderOffset.universe, 0, true);
  view.setUint8(at + HeaderOffset.sequence, sequence);
  view.setUint16(at + HeaderOffset.payloadLength, payloadBytes, true);
}

function roomFor(count: number, entryBytes: number): number {
  // One packet to spare: the one that an ambiguous length splits off.
  const packets = Math.ceil(count / entriesInNextDatagram(Number.POSITIVE_INFINITY, entryBytes)) + 1;
  return packets * HEADER_BYTES + count * entryBytes;
}

/** In universe 0, a length that channel entries would also fill leaves the receiver guessing, so none is sent. */
function entriesInNextDatagram(remaining: number, entryBytes: number): number {
  const entries = Math.min(remaining, Math.floor((DATAGRAM_BYTES - HEADER_BYTES) / entryBytes));
  const channelEntryBytes = entryBytes - GLOBAL_ID_BYTES + CHANNEL_ID_BYTES;
  return (entries * entryBytes) % channelEntryBytes === 0 ? entries - 1 : entries;
}
