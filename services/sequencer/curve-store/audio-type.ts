const SIGNATURES: Array<[contentType: string, opening: RegExp]> = [
  ["audio/mpeg", /^ID3/],
  ["audio/wav", /^(RIFF|RF64).{4}WAVE/s],
  ["audio/ogg", /^OggS/],
  ["audio/flac", /^fLaC/],
  ["audio/mp4", /^.{4}ftyp/s],
  ["audio/aac", /^\xff[\xf0\xf1\xf8\xf9]/],
  // Layer III only: the other layers begin like a byte-order mark.
  ["audio/mpeg", /^\xff[\xe2\xe3\xf2\xf3\xfa\xfb]/],
];
const OPENING_BYTES = 12;

/** The MIME type, by magic bytes. Unset for anything but the formats above. */
export function audioTypeOf(bytes: Uint8Array): string | undefined {
  const opening = String.fromCharCode(...bytes.subarray(0, OPENING_BYTES));
  return SIGNATURES.find(([, signature]) => signature.test(opening))?.[0];
}
