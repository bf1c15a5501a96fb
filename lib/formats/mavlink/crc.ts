const REFLECTED_POLYNOMIAL = 0x8408;

const TABLE = Uint16Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >> 1) ^ REFLECTED_POLYNOMIAL : crc >> 1;
  return crc;
});

/** CRC-16/MCRF4XX over the bytes from `start` up to `end`, and then over the message's seed. */
export function checksum(bytes: Uint8Array, start: number, end: number, seed: number): number {
  let crc = 0xffff;
  for (let at = start; at < end; at++) crc = (crc >> 8) ^ TABLE[(crc ^ bytes[at]) & 0xff];
  return (crc >> 8) ^ TABLE[(crc ^ seed) & 0xff];
}
