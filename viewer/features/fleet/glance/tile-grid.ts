/** In CSS pixels. */
const LARGEST_TILE_PX = 44;
const SMALLEST_MARK_PX = 9;
/** Smaller tiles have no gap between them, so they need not be whole pixels. In the canvas's pixels. */
const SMALLEST_SPACED_PX = 3;

/** A mark as it is drawn: over its own tile or, where tiles are too small for a shape, over a square of them. */
export interface Badge {
  /** The most urgent tile under it. */
  index: number;
  xPx: number;
  yPx: number;
}

/** Lays square tiles out in rows, as large as they can be with all in view. Sizes are in the canvas's pixels. */
export class TileGrid {
  readonly count: number;
  readonly columns: number;
  readonly rows: number;
  /** From one tile to the next. Below 1 when there are more drones than pixels. */
  readonly pitchPx: number;
  readonly gapPx: number;
  readonly badgePx: number;
  readonly pixelRatio: number;
  readonly #tilesPerBadge: number;

  constructor(count: number, widthPx: number, heightPx: number, pixelRatio: number) {
    const heightOf = (columns: number): number => (Math.ceil(count / columns) * widthPx) / columns;
    let columns = Math.max(1, Math.ceil(Math.sqrt((count * widthPx) / heightPx)));
    while (heightOf(columns) > heightPx) columns++;
    const fittingPx = Math.min(widthPx / columns, LARGEST_TILE_PX * pixelRatio);
    const isSpaced = fittingPx >= SMALLEST_SPACED_PX;
    this.count = count;
    this.pixelRatio = pixelRatio;
    this.pitchPx = isSpaced ? Math.floor(fittingPx) : fittingPx;
    this.columns = Math.max(columns, Math.floor(widthPx / this.pitchPx));
    this.rows = Math.ceil(count / this.columns);
    this.gapPx = isSpaced ? Math.ceil(this.pitchPx / 20) : 0;
    this.#tilesPerBadge = Math.ceil((SMALLEST_MARK_PX * pixelRatio) / this.pitchPx);
    this.badgePx = Math.round(this.#tilesPerBadge * this.pitchPx);
  }

  get widthPx(): number {
    return Math.round(this.columns * this.pitchPx);
  }

  get heightPx(): number {
    return Math.max(Math.round(this.rows * this.pitchPx), this.badgePx);
  }

  cornerOf(index: number): { xPx: number; yPx: number } {
    return { xPx: (index % this.columns) * this.pitchPx, yPx: Math.floor(index / this.columns) * this.pitchPx };
  }

  /** `marks` has a number for each tile: 0 for none, and higher for the more urgent. */
  badgesFor(marks: Uint8Array): Badge[] {
    const { count, columns, badgePx } = this;
    const span = this.#tilesPerBadge;
    const squaresInRow = Math.ceil(columns / span);
    const worstIn = new Int32Array(squaresInRow * Math.ceil(this.rows / span)).fill(-1);
    for (let index = 0; index < count; index++) {
      if (marks[index] === 0) continue;
      const square = Math.floor(index / columns / span) * squaresInRow + Math.floor((index % columns) / span);
      if (worstIn[square] < 0 || marks[index] > marks[worstIn[square]]) worstIn[square] = index;
    }
    const badges: Badge[] = [];
    const place = (squares: number, limitPx: number): number =>
      Math.min(Math.round(squares * span * this.pitchPx), limitPx - badgePx);
    for (let square = 0; square < worstIn.length; square++) {
      if (worstIn[square] < 0) continue;
      const xPx = place(square % squaresInRow, this.widthPx);
      badges.push({ index: worstIn[square], xPx, yPx: place(Math.floor(square / squaresInRow), this.heightPx) });
    }
    // Those along the far edges overlap their neighbours, and the more urgent must be on top.
    return badges.sort((one, other) => marks[one.index] - marks[other.index]);
  }

  /** The tile that a point means, or −1. Among small tiles, a badge within `reachPx` of it wins. */
  indexAt(xPx: number, yPx: number, badges: Badge[], reachPx: number): number {
    const halfPx = this.badgePx / 2;
    let nearest = { index: -1, distancePx: Math.max(halfPx, reachPx) };
    for (const badge of this.#tilesPerBadge > 1 ? badges : []) {
      const distancePx = Math.max(Math.abs(badge.xPx + halfPx - xPx), Math.abs(badge.yPx + halfPx - yPx));
      if (distancePx <= nearest.distancePx) nearest = { index: badge.index, distancePx };
    }
    if (nearest.index >= 0) return nearest.index;
    const column = Math.floor(xPx / this.pitchPx);
    const index = Math.floor(yPx / this.pitchPx) * this.columns + column;
    return column >= 0 && column < this.columns && index >= 0 && index < this.count ? index : -1;
  }
}
