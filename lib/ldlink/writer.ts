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

const COLOR_OFFSET = GLOBAL_ID_BYTES + POSITION_BYTES;
const GLOBAL_STATE_BYTES = COLOR_OFFSET + COLOR_BYTES;
const CHANNEL_STATE_BYTES = CHANNEL_ID_BYTES + POSITION_BYTES + COLOR_BYTES;
const ENTRIES_PER_DATAGRAM = Math.floor((DATAGRAM_BYTES - HEADER_BYTES) / GLOBAL_STATE_BYTES);

export interface SwarmColumns {
  count: number;
  ids: Uint16Array;
  /** North, east, up. */
  positionsM: Float32Array;
  /** Red, green, blue, brightness. */
  colors: Uint8Array;
}

/** Writes frames as global StateData datagrams, numbered by one counter for every packet. */
export class LdlinkWriter {
  #sequence = 0;
  #view = new DataView(new ArrayBuffer(0));

  /** The datagrams of one frame, closed by a Sync unless `sync` is false. The next call overwrites them. */
  frame({ count, ids, positionsM, colors }: SwarmColumns, { sync = true }: { sync?: boolean } = {}): Uint8Array[] {
    this.#reserve(count);
    const view = this.#view;
    const datagrams: Uint8Array[] = [];
    let at = 0;
    for (let drone = 0; drone < count; ) {
      const entries = entriesInNextDatagram(count - drone);
      datagrams.push(this.#beginPacket(at, Opcode.StateData, entries * GLOBAL_STATE_BYTES));
      at += HEADER_BYTES;
      for (const end = drone + entries; drone < end; drone++, at += GLOBAL_STATE_BYTES) {
        view.setUint16(at, ids[drone], true);
        for (let axis = 0; axis < 3; axis++)
          view.setFloat32(at + GLOBAL_ID_BYTES + axis * 4, positionsM[drone * 3 + axis], true);
        for (let part = 0; part < COLOR_BYTES; part++)
          view.setUint8(at + COLOR_OFFSET + part, colors[drone * 4 + part]);
      }
    }
    if (sync) datagrams.push(this.#beginPacket(at, Opcode.Sync, 0));
    return datagrams;
  }

  #reserve(count: number): void {
    // Two packets to spare: the Sync, and the one that an ambiguous length splits off.
    const packets = Math.ceil(count / ENTRIES_PER_DATAGRAM) + 2;
    const bytes = packets * HEADER_BYTES + count * GLOBAL_STATE_BYTES;
    if (bytes > this.#view.byteLength) this.#view = new DataView(new ArrayBuffer(bytes));
  }

  /** Writes a header for universe 0 and returns the whole packet, its payload yet to be filled. */
  #beginPacket(at: number, opcode: Opcode, payloadBytes: number): Uint8Array {
    const view = this.#view;
    view.setUint32(at + HeaderOffset.magic, MAGIC, true);
    view.setUint8(at + HeaderOffset.version, VERSION);
    view.setUint8(at + HeaderOffset.opcode, opcode);
    view.setUint16(at + HeaderOffset.universe, 0, true);
    view.setUint8(at + HeaderOffset.sequence, this.#sequence);
    view.setUint16(at + HeaderOffset.payloadLength, payloadBytes, true);
    view.setUint8(at + HeaderOffset.reserved, 0);
    this.#sequence = (this.#sequence + 1) & 0xff;
    return new Uint8Array(view.buffer, at, HEADER_BYTES + payloadBytes);
  }
}

/** In universe 0, a length that channel entries would also fill leaves the receiver guessing, so none is sent. */
function entriesInNextDatagram(remaining: number): number {
  const entries = Math.min(remaining, ENTRIES_PER_DATAGRAM);
  return (entries * GLOBAL_STATE_BYTES) % CHANNEL_STATE_BYTES === 0 ? entries - 1 : entries;
}
