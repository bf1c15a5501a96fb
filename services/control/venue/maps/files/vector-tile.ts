/** A Mapbox vector tile starts with its first layer's tag, and is usually gzipped. */
export function isVectorTile(tile: Uint8Array): boolean {
  return tile[0] === 0x1a || (tile[0] === 0x1f && tile[1] === 0x8b);
}
