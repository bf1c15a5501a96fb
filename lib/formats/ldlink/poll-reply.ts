import { HEADER_BYTES, HeaderOffset, MAGIC, Opcode, VERSION } from "./format.ts";

const COUNT_BYTES = 4;
const NAME_BYTES = 16;

/** The answer to a Poll. A name that is too long is cut between characters. */
export function pollReply(connectedDrones: number, stageName: string, sequence: number): Uint8Array {
  const bytes = new Uint8Array(HEADER_BYTES + COUNT_BYTES + NAME_BYTES);
  const view = new DataView(bytes.buffer);
  view.setUint32(HeaderOffset.magic, MAGIC, true);
  view.setUint8(HeaderOffset.version, VERSION);
  view.setUint8(HeaderOffset.opcode, Opcode.PollReply);
  view.setUint8(HeaderOffset.sequence, sequence);
  view.setUint16(HeaderOffset.payloadLength, COUNT_BYTES + NAME_BYTES, true);
  view.setUint32(HEADER_BYTES, connectedDrones, true);
  new TextEncoder().encodeInto(stageName, bytes.subarray(HEADER_BYTES + COUNT_BYTES));
  return bytes;
}
