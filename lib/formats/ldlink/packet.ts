import type { Fault } from "#contract/limits/datagram-limits.ts";
import { HEADER_BYTES, HeaderOffset, MAGIC, Opcode } from "./format.ts";

const MAGIC_BYTES = 4;
const OPCODES: ReadonlySet<number> = new Set(Object.values(Opcode));

export function carriesDrones(opcode: number): boolean {
  return opcode === Opcode.StateData || opcode === Opcode.PositionData || opcode === Opcode.LedData;
}

/** Whether `LDLK` stands at this offset. After a payload, anything else is padding. */
export function startsPacket(datagram: DataView, offset: number): boolean {
  return offset + MAGIC_BYTES <= datagram.byteLength && datagram.getUint32(offset, true) === MAGIC;
}

/** A window on one packet of a datagram. It is moved from packet to packet, so that reading allocates nothing. */
export class Packet {
  datagram: DataView = new DataView(new ArrayBuffer(0));
  /** Whether the fields below are this packet's, as they may be even if it is rejected. */
  hasHeader = false;
  version = 0;
  opcode = 0;
  universe = 0;
  sequence = 0;
  payloadStart = 0;
  payloadBytes = 0;
  /** Where another packet could start. */
  end = 0;

  /** Moves to the packet at `offset`, and says what is wrong with its header. */
  read(datagram: DataView, offset: number): Fault | undefined {
    const availableBytes = datagram.byteLength - offset;
    this.datagram = datagram;
    this.end = datagram.byteLength;
    this.hasHeader = false;
    if (!startsPacket(datagram, offset)) return availableBytes < HEADER_BYTES ? "tooShort" : "wrongMagic";
    if (availableBytes < HeaderOffset.reserved) return "tooShort";

    this.hasHeader = true;
    this.version = datagram.getUint8(offset + HeaderOffset.version);
    this.opcode = datagram.getUint8(offset + HeaderOffset.opcode);
    this.universe = datagram.getUint16(offset + HeaderOffset.universe, true);
    this.sequence = datagram.getUint8(offset + HeaderOffset.sequence);
    this.payloadBytes = datagram.getUint16(offset + HeaderOffset.payloadLength, true);
    this.payloadStart = offset + HEADER_BYTES;

    const missingBytes = HEADER_BYTES + this.payloadBytes - availableBytes;
    if (missingBytes === 1) return "missingReservedByte";
    if (missingBytes > 1) return availableBytes < HEADER_BYTES ? "tooShort" : "truncated";
    this.end = this.payloadStart + this.payloadBytes;
    return OPCODES.has(this.opcode) ? undefined : "unknownOpcode";
  }

  /** A view, not a copy. */
  payload(): Uint8Array {
    return new Uint8Array(this.datagram.buffer, this.datagram.byteOffset + this.payloadStart, this.payloadBytes);
  }

  /** A cheap hash that tells a duplicate from another packet with the same sequence number. */
  fingerprint(): number {
    const { datagram, payloadStart, payloadBytes } = this;
    let hash = mix(mix(this.opcode << 16, this.universe), payloadBytes);
    if (payloadBytes >= 4) {
      hash = mix(mix(hash, datagram.getInt32(payloadStart, true)), datagram.getInt32(this.end - 4, true));
    }
    return hash >>> 16;
  }
}

function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}
