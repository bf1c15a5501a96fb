import type { Terrain } from "#contract/api/venue-schemas.ts";
import { type HeightMap, WHITE } from "./height-map.ts";

/** Receivers, surveys and geoid models differ by this much without anything being wrong. */
export const ANCHOR_AGREES_M = 3;

/** A height map placed on the stage. It covers the same ground as a picture of its size and placement. */
export class HeightField {
  readonly map: HeightMap;
  readonly terrain: Omit<Terrain, "assetId">;
  /** The side of one pixel. Its height holds at its centre. */
  readonly pixelCm: number;
  readonly #cos: number;
  readonly #sin: number;

  constructor(map: HeightMap, terrain: Omit<Terrain, "assetId">) {
    this.map = map;
    this.terrain = terrain;
    this.pixelCm = (terrain.widthM * 100) / map.columns;
    this.#cos = Math.cos((terrain.bearingDeg * Math.PI) / 180);
    this.#sin = Math.sin((terrain.bearingDeg * Math.PI) / 180);
  }

  /** The ground's z at a stage position: bilinear between pixels, and as at the nearest edge outside the map. */
  heightCm(xCm: number, yCm: number): number {
    const { columns, rows, levels } = this.map;
    const { centreCm, lowM, highM } = this.terrain;
    const north = (xCm - centreCm.x) / this.pixelCm;
    const east = (yCm - centreCm.y) / this.pixelCm;
    const column = within(columns, east * this.#cos - north * this.#sin);
    const row = within(rows, -(north * this.#cos + east * this.#sin));
    const left = Math.min(Math.floor(column), columns - 2);
    const top = Math.min(Math.floor(row), rows - 2);
    const at = top * columns + left;
    const upper = mix(levels[at], levels[at + 1], column - left);
    const lower = mix(levels[at + columns], levels[at + columns + 1], column - left);
    return 100 * mix(lowM, highM, mix(upper, lower, row - top) / WHITE);
  }

  covers(xCm: number, yCm: number): boolean {
    const north = (xCm - this.terrain.centreCm.x) / this.pixelCm;
    const east = (yCm - this.terrain.centreCm.y) / this.pixelCm;
    const ahead = north * this.#cos + east * this.#sin;
    const right = east * this.#cos - north * this.#sin;
    return Math.abs(ahead) <= this.map.rows / 2 && Math.abs(right) <= this.map.columns / 2;
  }

  /** Whether the height there comes from data: the position is on the map, and no pixel around it is a gap. */
  knows(xCm: number, yCm: number): boolean {
    const { columns, rows, gaps } = this.map;
    if (!this.covers(xCm, yCm)) return false;
    if (!gaps) return true;
    const north = (xCm - this.terrain.centreCm.x) / this.pixelCm;
    const east = (yCm - this.terrain.centreCm.y) / this.pixelCm;
    const left = Math.min(Math.floor(within(columns, east * this.#cos - north * this.#sin)), columns - 2);
    const top = Math.min(Math.floor(within(rows, -(north * this.#cos + east * this.#sin))), rows - 2);
    const at = top * columns + left;
    return (gaps[at] | gaps[at + 1] | gaps[at + columns] | gaps[at + columns + 1]) === 0;
  }

  /** The ground's height at the anchor, if the terrain has true heights and the anchor's altitude disagrees with them. */
  get anchorMismatchM(): number | undefined {
    if (!this.terrain.hasTrueHeights || !this.knows(0, 0)) return undefined;
    const heightM = this.heightCm(0, 0) / 100;
    return Math.abs(heightM) > ANCHOR_AGREES_M ? heightM : undefined;
  }

  /** The stage position of the ground at a pixel's centre, for building meshes. Fractions lie between pixels. */
  pointCm(column: number, row: number): { x: number; y: number; z: number } {
    const right = (column - (this.map.columns - 1) / 2) * this.pixelCm;
    const ahead = ((this.map.rows - 1) / 2 - row) * this.pixelCm;
    const x = this.terrain.centreCm.x + ahead * this.#cos - right * this.#sin;
    const y = this.terrain.centreCm.y + ahead * this.#sin + right * this.#cos;
    return { x, y, z: this.heightCm(x, y) };
  }
}

function within(count: number, fromMiddle: number): number {
  return Math.min(count - 1, Math.max(0, fromMiddle + (count - 1) / 2));
}

function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}
