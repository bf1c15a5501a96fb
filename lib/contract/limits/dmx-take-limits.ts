export const DMX_TAKE_LIMITS = {
  /** Of its file. Twenty minutes of 16 universes fit even if every level is noise. */
  bytes: 512 * 2 ** 20,
  /** Of what the file unpacks to. */
  unpackedBytes: 8 * 2 ** 30,
  blocks: 200_000,
  /** Of one request for blocks. */
  requestS: 10,
} as const;

export const DMX_TAKE_EXTENSION = "dmxtake";
