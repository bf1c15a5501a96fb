// Meshes as one file of little-endian 32-bit words: the length of a JSON list of [id, positions, indices], that list
// padded with spaces, and then each mesh's positions and indices.
import type { Meshes } from "./rig.ts";

type Listing = Array<[id: string, positions: number, indices: number]>;

export function packMeshes(meshes: Meshes): Uint8Array {
  const listing: Listing = [...meshes].map(([id, { positions, indices }]) => [id, positions.length, indices.length]);
  const header = new TextEncoder().encode(JSON.stringify(listing));
  let at = 4 + Math.ceil(header.length / 4) * 4;
  const bytes = new Uint8Array(listing.reduce((sum, [, positions, indices]) => sum + (positions + indices) * 4, at));
  new DataView(bytes.buffer).setUint32(0, at - 4, true);
  bytes.fill(0x20, 4, at).set(header, 4);
  for (const array of [...meshes.values()].flatMap(({ positions, indices }) => [positions, indices])) {
    bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), at);
    at += array.byteLength;
  }
  return bytes;
}

/** Throws if the bytes are not a whole pack. */
export function unpackMeshes(bytes: Uint8Array): Meshes {
  // The copy is aligned, which a Buffer from a pool need not be.
  const { buffer } = new Uint8Array(bytes);
  const headerBytes = new DataView(buffer).getUint32(0, true);
  const listing: Listing = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, headerBytes)));
  let at = 4 + headerBytes;
  return new Map(
    listing.map(([id, positionCount, indexCount]) => {
      const positions = new Float32Array(buffer, at, positionCount);
      const indices = new Uint32Array(buffer, at + positions.byteLength, indexCount);
      at += positions.byteLength + indices.byteLength;
      return [id, { positions, indices }];
    }),
  );
}
