import type { MavlinkFrameFault } from "#contract/limits/datagram-limits.ts";
import { checksum } from "./crc.ts";
import { MESSAGES_BY_ID, type MessageName } from "./messages.ts";

const V1_START = 0xfe;
export const V2_START = 0xfd;
const V1_HEADER_BYTES = 6;
export const V2_HEADER_BYTES = 10;
export const MAX_PAYLOAD_BYTES = 255;
export const CHECKSUM_BYTES = 2;
const SIGNATURE_BYTES = 13;
const SIGNED_FLAG = 0x01;

export const MAX_FRAME_BYTES = V2_HEADER_BYTES + MAX_PAYLOAD_BYTES + CHECKSUM_BYTES + SIGNATURE_BYTES;

export type FrameStatus =
  | "checked"
  /** Whole, but of a message whose seed we lack, so it cannot be checked. */
  | "unknown"
  | MavlinkFrameFault;

export function startsFrame(bytes: Uint8Array, offset: number): boolean {
  return bytes[offset] === V1_START || bytes[offset] === V2_START;
}

/** One frame of either version. It is reused, so its fields hold until the next `read`. */
export class MavlinkFrame {
  version: 1 | 2 = 2;
  sequence = 0;
  system = 0;
  component = 0;
  /** Unset for a message that we do not know. */
  name: MessageName | undefined;
  checksum = 0;
  /** Past the signature, if there is one. Having no key, we only step over it. */
  end = 0;

  readonly #padded = new Uint8Array(MAX_PAYLOAD_BYTES);
  /** A checked frame's payload, with the trailing zeros that v2 drops put back. */
  readonly payload = new DataView(this.#padded.buffer);
  /** From here on, `#padded` is all zeros. */
  #length = 0;

  /** The fields are set unless it returns `mavlinkNoFrame` or `mavlinkTruncated`. */
  read(bytes: Uint8Array, start: number): FrameStatus {
    if (!startsFrame(bytes, start)) return "mavlinkNoFrame";
    const isV2 = bytes[start] === V2_START;
    const payloadStart = start + (isV2 ? V2_HEADER_BYTES : V1_HEADER_BYTES);
    if (payloadStart > bytes.length) return "mavlinkTruncated";
    const payloadEnd = payloadStart + bytes[start + 1];
    const flags = isV2 ? bytes[start + 2] : 0;
    this.end = payloadEnd + CHECKSUM_BYTES + (flags & SIGNED_FLAG ? SIGNATURE_BYTES : 0);
    if (this.end > bytes.length) return "mavlinkTruncated";

    const at = start + (isV2 ? 4 : 2);
    const messageId = isV2 ? bytes[at + 3] | (bytes[at + 4] << 8) | (bytes[at + 5] << 16) : bytes[at + 3];
    const message = MESSAGES_BY_ID.get(messageId);
    this.version = isV2 ? 2 : 1;
    this.sequence = bytes[at];
    this.system = bytes[at + 1];
    this.component = bytes[at + 2];
    this.name = message?.name;
    this.checksum = bytes[payloadEnd] | (bytes[payloadEnd + 1] << 8);

    if (flags & ~SIGNED_FLAG) return "mavlinkIncompatible";
    if (!message) return "unknown";
    if (checksum(bytes, start + 1, payloadEnd, message.seed) !== this.checksum) return "mavlinkBadChecksum";
    for (let i = payloadStart; i < payloadEnd; i++) this.#padded[i - payloadStart] = bytes[i];
    this.cutPayload(payloadEnd - payloadStart);
    return "checked";
  }

  /** Makes the payload read as zeros from this length on. */
  cutPayload(length: number): void {
    // A loop, since a call of `fill` costs more than these few bytes do.
    for (let at = length; at < this.#length; at++) this.#padded[at] = 0;
    this.#length = length;
  }
}

const probe = new MavlinkFrame();

/** Whether a frame with a good checksum lies anywhere in these bytes. */
export function holdsFrame(bytes: Uint8Array): boolean {
  for (let offset = 0; offset < bytes.length; offset++) if (probe.read(bytes, offset) === "checked") return true;
  return false;
}
