import { checksum } from "../crc.ts";
import { CHECKSUM_BYTES, MAX_FRAME_BYTES, MAX_PAYLOAD_BYTES, V2_HEADER_BYTES, V2_START } from "../frame.ts";
import { MESSAGES, type MessageName } from "../messages.ts";

/** The id of system 255 and component 255. */
export const HIGHEST_MAVLINK_ID = 255 * 256 - 1;
/** Fits one Ethernet frame. */
const MAX_DATAGRAM_BYTES = 1400;
const BUFFER_BYTES = 65_536;

/** Whose frame it is. Each frame advances `sequence`. */
export interface FrameSource {
  /** The drone id that a port without an offset reads from the frame's system and component. */
  readonly id: number;
  sequence: number;
}

/** Writes MAVLink 2 frames into datagrams. Fill `payload`, which starts as zeros, and then call `addFrame`. */
export class FrameWriter {
  readonly payload = Buffer.alloc(MAX_PAYLOAD_BYTES);
  #buffer = new Uint8Array(BUFFER_BYTES);
  #datagramStart = 0;
  #end = 0;
  #datagrams: Uint8Array[] = [];

  addFrame(source: FrameSource, name: MessageName, payloadBytes: number): void {
    const { payload } = this;
    let length = payloadBytes;
    while (length > 1 && payload[length - 1] === 0) length--;
    const frameBytes = V2_HEADER_BYTES + length + CHECKSUM_BYTES;
    if (this.#end - this.#datagramStart + frameBytes > MAX_DATAGRAM_BYTES) this.endDatagram();

    const { id, seed } = MESSAGES[name];
    const bytes = this.#buffer;
    const start = this.#end;
    bytes[start] = V2_START;
    bytes[start + 1] = length;
    bytes[start + 4] = source.sequence;
    bytes[start + 5] = source.id;
    bytes[start + 6] = (source.id >> 8) + 1;
    bytes[start + 7] = id;
    bytes[start + 8] = id >> 8;
    let end = start + V2_HEADER_BYTES;
    for (let at = 0; at < length; at++) {
      bytes[end++] = payload[at];
      payload[at] = 0;
    }
    const crc = checksum(bytes, start + 1, end, seed);
    bytes[end] = crc;
    bytes[end + 1] = crc >> 8;
    this.#end = end + CHECKSUM_BYTES;
    source.sequence = (source.sequence + 1) % 256;
  }

  /** The next frame starts a datagram. */
  endDatagram(): void {
    if (this.#end > this.#datagramStart) this.#datagrams.push(this.#buffer.subarray(this.#datagramStart, this.#end));
    if (this.#end + MAX_DATAGRAM_BYTES + MAX_FRAME_BYTES > BUFFER_BYTES) {
      this.#buffer = new Uint8Array(BUFFER_BYTES);
      this.#end = 0;
    }
    this.#datagramStart = this.#end;
  }

  /** All that was written since the last call. Their memory is never reused. */
  takeDatagrams(): Uint8Array[] {
    this.endDatagram();
    const datagrams = this.#datagrams;
    this.#datagrams = [];
    return datagrams;
  }
}
