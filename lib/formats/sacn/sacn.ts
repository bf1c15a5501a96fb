// The data packet of sACN (ANSI E1.31).
import { HIGHEST_UNIVERSE } from "#contract/limits/dmx-limits.ts";
import { DMX_SLOTS } from "#contract/stream/dmx-levels.ts";

const PREAMBLE = Buffer.from("\0\x10\0\0ASC-E1.17\0\0\0");
const ROOT_VECTORS = { data: 4, extended: 8 };
const FRAMING_VECTOR = 2;
/** Set property; one-byte values from address 0, in steps of 1. */
const DMP_HEAD = Buffer.of(0x02, 0xa1, 0, 0, 0, 1);
const ROOT_BYTES = 38;
const HEADER_BYTES = 126;
const OPTIONS = { preview: 0x80, terminated: 0x40 };
const HIGHEST_PRIORITY = 200;

export const START_CODES = { levels: 0, slotPriorities: 0xdd };

export interface SacnData {
  kind: "data";
  /** The source's identity. */
  cid: string;
  name: string;
  priority: number;
  sequence: number;
  isPreview: boolean;
  isTerminated: boolean;
  universe: number;
  startCode: number;
  /** A view of the datagram, from slot 1. */
  slots: Uint8Array;
}

/** Synchronisation and discovery packets are `other`. */
export function readSacn(datagram: Uint8Array): SacnData | { kind: "other" | "malformed" } {
  const bytes = Buffer.from(datagram.buffer, datagram.byteOffset, datagram.length);
  if (bytes.length < ROOT_BYTES || PREAMBLE.compare(bytes, 0, PREAMBLE.length) !== 0) return { kind: "malformed" };
  const vector = bytes.readUInt32BE(18);
  if (vector === ROOT_VECTORS.extended) return { kind: "other" };
  if (vector !== ROOT_VECTORS.data || bytes.length < HEADER_BYTES) return { kind: "malformed" };

  const [priority, universe, count] = [bytes[108], bytes.readUInt16BE(113), bytes.readUInt16BE(123) - 1];
  const isData = bytes.readUInt32BE(40) === FRAMING_VECTOR && DMP_HEAD.compare(bytes, 117, 123) === 0;
  const isWhole = count >= 0 && count <= DMX_SLOTS && HEADER_BYTES + count <= bytes.length;
  const isInRange = priority <= HIGHEST_PRIORITY && universe >= 1 && universe <= HIGHEST_UNIVERSE.sacn;
  if (!isData || !isWhole || !isInRange) return { kind: "malformed" };
  const nameEnd = bytes.indexOf(0, 44);
  return {
    kind: "data",
    cid: bytes.toString("hex", 22, ROOT_BYTES),
    name: bytes.toString("utf8", 44, Math.min(nameEnd, 108)),
    priority,
    sequence: bytes[111],
    isPreview: (bytes[112] & OPTIONS.preview) !== 0,
    isTerminated: (bytes[112] & OPTIONS.terminated) !== 0,
    universe,
    startCode: bytes[125],
    slots: bytes.subarray(HEADER_BYTES, HEADER_BYTES + count),
  };
}

export function multicastGroupOf(universe: number): string {
  return `239.255.${universe >> 8}.${universe & 0xff}`;
}
