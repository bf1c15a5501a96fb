import type { HeightField } from "./height-field.ts";
import { WHITE } from "./height-map.ts";

/** A look-up reads up to about this many blocks each way. More would fit the rectangle better, and be slower. */
const BLOCKS_ACROSS = 6;

/** The lowest and highest level in each square block of pixels. */
interface Blocks {
  columns: number;
  rows: number;
  lows: Uint16Array;
  highs: Uint16Array;
  /** 1 for a block with a gap in it. */
  gaps: Uint8Array | undefined;
}

interface Relief {
  lowM: number;
  highM: number;
  hasGap: boolean;
}

/** A min-max mipmap of the terrain, which bounds the ground's height in any rectangle in constant time. */
export class HeightPyramid {
  readonly #field: HeightField;
  readonly #cos: number;
  readonly #sin: number;
  /** Entry n has blocks of 2ⁿ pixels a side. */
  readonly #pyramid: Blocks[];

  constructor(field: HeightField) {
    const { columns, rows, levels, gaps } = field.map;
    this.#field = field;
    this.#cos = Math.cos((field.terrain.bearingDeg * Math.PI) / 180);
    this.#sin = Math.sin((field.terrain.bearingDeg * Math.PI) / 180);
    let blocks: Blocks = { columns, rows, lows: levels, highs: levels, gaps };
    this.#pyramid = [blocks];
    while (blocks.lows.length > 1) {
      blocks = halved(blocks);
      this.#pyramid.push(blocks);
    }
  }

  /** Whether the ground is known everywhere in the rectangle. A gap a little beyond it may count too. */
  knows(southM: number, northM: number, westM: number, eastM: number): boolean {
    const field = this.#field;
    const coversSide = (xM: number): boolean =>
      field.covers(xM * 100, westM * 100) && field.covers(xM * 100, eastM * 100);
    if (!coversSide(southM) || !coversSide(northM)) return false;
    return !field.map.gaps || !this.within(southM, northM, westM, eastM).hasGap;
  }

  /** The ground is within these everywhere in the rectangle. They may come from a little beyond it. */
  within(southM: number, northM: number, westM: number, eastM: number): Relief {
    const { map, terrain, pixelCm } = this.#field;
    const [cos, sin, perM] = [this.#cos, this.#sin, 100 / pixelCm];
    const north = ((southM + northM) / 2 - terrain.centreCm.x / 100) * perM;
    const east = ((westM + eastM) / 2 - terrain.centreCm.y / 100) * perM;
    const [halfNorth, halfEast] = [((northM - southM) / 2) * perM, ((eastM - westM) / 2) * perM];
    const [left, right] = span(map.columns, east * cos - north * sin, halfEast * cos, halfNorth * sin);
    const [top, bottom] = span(map.rows, -(north * cos + east * sin), halfNorth * cos, halfEast * sin);
    const shift = 32 - Math.clz32(Math.max(right - left, bottom - top) / BLOCKS_ACROSS);
    const { columns, lows, highs, gaps } = this.#pyramid[shift];
    let [low, high, hasGap] = [WHITE, 0, false];
    for (let row = top >> shift; row <= bottom >> shift; row++) {
      for (let column = left >> shift; column <= right >> shift; column++) {
        low = Math.min(low, lows[row * columns + column]);
        high = Math.max(high, highs[row * columns + column]);
        hasGap ||= gaps?.[row * columns + column] === 1;
      }
    }
    // `lowM` may be above `highM`.
    const levelM = (terrain.highM - terrain.lowM) / WHITE;
    return {
      lowM: terrain.lowM + Math.min(low * levelM, high * levelM),
      highM: terrain.lowM + Math.max(low * levelM, high * levelM),
      hasGap,
    };
  }
}

/** The first and last pixel that a turned rectangle takes its heights from, along one side of the map. */
function span(count: number, fromMiddle: number, along: number, across: number): [first: number, last: number] {
  const centre = fromMiddle + (count - 1) / 2;
  const half = Math.abs(along) + Math.abs(across);
  return [
    Math.min(count - 1, Math.max(0, Math.floor(centre - half))),
    Math.min(count - 1, Math.max(0, Math.ceil(centre + half))),
  ];
}

function halved(fine: Blocks): Blocks {
  const [columns, rows] = [Math.ceil(fine.columns / 2), Math.ceil(fine.rows / 2)];
  const [lows, highs] = [new Uint16Array(columns * rows).fill(WHITE), new Uint16Array(columns * rows)];
  const gaps = fine.gaps && new Uint8Array(columns * rows);
  for (let row = 0, from = 0; row < fine.rows; row++) {
    for (let column = 0; column < fine.columns; column++, from++) {
      const to = (row >> 1) * columns + (column >> 1);
      lows[to] = Math.min(lows[to], fine.lows[from]);
      highs[to] = Math.max(highs[to], fine.highs[from]);
      if (gaps && fine.gaps?.[from]) gaps[to] = 1;
    }
  }
  return { columns, rows, lows, highs, gaps };
}
