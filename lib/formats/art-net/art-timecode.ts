// The ArtTimeCode packet of Art-Net.
import { isInRange, TIMECODE_RATES, type Timecode } from "#core/time/timecode.ts";

/** The protocol's name, and opcode 0x9700 with its low byte first. */
const HEAD = Uint8Array.from("Art-Net\0\0\x97", (character) => character.charCodeAt(0));
const OLDEST_VERSION = 14;
const PACKET_BYTES = 19;

export interface ArtTimecode {
  /** 0 is the master. */
  streamId: number;
  timecode: Timecode;
}

/** Unset for anything else: the port also carries the rest of Art-Net. */
export function readArtTimecode(datagram: Uint8Array): ArtTimecode | undefined {
  if (datagram.length < PACKET_BYTES || HEAD.some((byte, at) => datagram[at] !== byte)) return undefined;
  const [versionHigh, versionLow, , streamId, frames, seconds, minutes, hours, type] = datagram.subarray(HEAD.length);
  if (versionHigh * 256 + versionLow < OLDEST_VERSION || type >= TIMECODE_RATES.length) return undefined;
  const timecode = { hours, minutes, seconds, frames, rate: TIMECODE_RATES[type] };
  return isInRange(timecode) ? { streamId, timecode } : undefined;
}

export function writeArtTimecode({ hours, minutes, seconds, frames, rate }: Timecode, streamId = 0): Uint8Array {
  const type = TIMECODE_RATES.indexOf(rate);
  return Uint8Array.of(...HEAD, 0, OLDEST_VERSION, 0, streamId, frames, seconds, minutes, hours, type);
}
