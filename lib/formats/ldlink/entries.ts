import { MAX_COORDINATE_M } from "#contract/limits/datagram-limits.ts";
import {
  CHANNEL_ID_BYTES,
  CHANNELS_PER_UNIVERSE,
  COLOR_BYTES,
  GLOBAL_ID_BYTES,
  Opcode,
  POSITION_BYTES,
} from "./format.ts";
import type { Packet } from "./packet.ts";

/** How an entry names its drone. */
export type Layout = "global" | "channel";

/** The shortest entries, in the longest payload that a header can state. */
const MAX_ENTRIES = Math.floor(0xffff / (CHANNEL_ID_BYTES + COLOR_BYTES));

export function entryBytes(opcode: number, layout: Layout): number {
  return (
    (layout === "global" ? GLOBAL_ID_BYTES : CHANNEL_ID_BYTES) +
    (opcode === Opcode.LedData ? 0 : POSITION_BYTES) +
    (opcode === Opcode.PositionData ? 0 : COLOR_BYTES)
  );
}

/** The drones of one data packet, as columns that the next packet overwrites. */
export class Entries {
  readonly ids = new Uint16Array(MAX_ENTRIES);
  readonly positionsM = new Float32Array(MAX_ENTRIES * 3);
  /** The same memory, for copying. */
  readonly positionWords = new Int32Array(this.positionsM.buffer);
  /** Red, green, blue and brightness, in that order in memory. */
  readonly colors = new Int32Array(MAX_ENTRIES);
  count = 0;
  /** Entries left out for an invalid coordinate. */
  skipped = 0;
  hasPositions = false;
  hasColors = false;

  /** The layout's entry size must divide the payload's length. */
  read(packet: Packet, layout: Layout): void {
    const { datagram, opcode, end } = packet;
    const { ids, positionsM, colors } = this;
    const stride = entryBytes(opcode, layout);
    const isGlobal = layout === "global";
    const idBytes = isGlobal ? GLOBAL_ID_BYTES : CHANNEL_ID_BYTES;
    const firstChannelId = packet.universe * CHANNELS_PER_UNIVERSE;
    const hasPositions = opcode !== Opcode.LedData;
    const hasColors = opcode !== Opcode.PositionData;

    let count = 0;
    for (let at = packet.payloadStart; at < end; at += stride) {
      if (hasPositions) {
        const northM = datagram.getFloat32(at + idBytes, true);
        const eastM = datagram.getFloat32(at + idBytes + 4, true);
        const upM = datagram.getFloat32(at + idBytes + 8, true);
        if (!(isCoordinate(northM) && isCoordinate(eastM) && isCoordinate(upM))) continue;
        positionsM[count * 3] = northM;
        positionsM[count * 3 + 1] = eastM;
        positionsM[count * 3 + 2] = upM;
      }
      if (hasColors) colors[count] = datagram.getInt32(at + stride - COLOR_BYTES, true);
      ids[count++] = isGlobal ? datagram.getUint16(at, true) : firstChannelId + datagram.getUint8(at);
    }
    this.count = count;
    this.skipped = packet.payloadBytes / stride - count;
    this.hasPositions = hasPositions;
    this.hasColors = hasColors;
  }
}

/** False for NaN too. */
export function isCoordinate(valueM: number): boolean {
  return Math.abs(valueM) <= MAX_COORDINATE_M;
}
