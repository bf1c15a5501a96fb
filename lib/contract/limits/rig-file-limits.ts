const MIB = 2 ** 20;

/** Of an MVR or a GDTF file. Counts are of the whole import, with references and symbols expanded. */
export const RIG_LIMITS = {
  /** Of the file, and of each profile in it. */
  fileBytes: 256 * MIB,
  /** Of all that is unpacked, from the file and from its profiles. */
  unpackedBytes: 1024 * MIB,
  /** Of one description, and of one mesh's file. */
  xmlBytes: 32 * MIB,
  meshBytes: 64 * MIB,
  /** Of each archive. */
  entries: 20_000,
  fixtures: 10_000,
  /** Of all fixtures together: bodies, yokes, heads and beams. */
  parts: 100_000,
  /** Uses of meshes and of symbols. */
  pieces: 100_000,
  /** Symbols, or geometry references, inside one another. */
  depth: 16,
  meshTriangles: 500_000,
  /** Of all different meshes. */
  triangles: 3_000_000,
  /** Of the scenery, with a mesh counted each time that it is used. */
  drawnTriangles: 30_000_000,
  /** Parts, channels and ranges: of all modes of one profile, and of all profiles. */
  profileItems: 200_000,
  items: 500_000,
} as const;
