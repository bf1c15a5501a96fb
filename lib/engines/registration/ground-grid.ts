/** A spatial hash for horizontal nearest-neighbour search. NaN points are never found. */
export class GroundGrid {
  /** The distance to the point that `nearest` last found. */
  distanceCm = 0;
  readonly #pointsCm: ArrayLike<number>;
  readonly #cellCm: number;
  readonly #cells = new Map<number, number[]>();

  /** `pointsCm` has north, east and up for each point. A search reaches as far as `reachCm`. */
  constructor(pointsCm: ArrayLike<number>, reachCm: number) {
    this.#pointsCm = pointsCm;
    this.#cellCm = reachCm * 2;
    for (let row = 0; row < pointsCm.length / 3; row++) {
      const key = this.#keyOf(pointsCm[row * 3], pointsCm[row * 3 + 1]);
      const cell = this.#cells.get(key);
      if (cell) cell.push(row);
      else this.#cells.set(key, [row]);
    }
  }

  /** The row of the nearest allowed point, or −1. Height only breaks ties. */
  nearest(northCm: number, eastCm: number, upCm: number, isAllowed?: (row: number) => boolean): number {
    const pointsCm = this.#pointsCm;
    const cellCm = this.#cellCm;
    let best = -1;
    let bestCm2 = (cellCm / 2) ** 2;
    let bestRiseCm = Number.POSITIVE_INFINITY;
    for (let around = 0; around < 4; around++) {
      const key = this.#keyOf(northCm + ((around & 1) - 0.5) * cellCm, eastCm + ((around >> 1) - 0.5) * cellCm);
      const cell = this.#cells.get(key);
      if (!cell) continue;
      for (const row of cell) {
        const cm2 = (pointsCm[row * 3] - northCm) ** 2 + (pointsCm[row * 3 + 1] - eastCm) ** 2;
        const riseCm = Math.abs(pointsCm[row * 3 + 2] - upCm);
        if (!(cm2 < bestCm2 || (cm2 === bestCm2 && riseCm < bestRiseCm)) || isAllowed?.(row) === false) continue;
        best = row;
        bestCm2 = cm2;
        bestRiseCm = riseCm;
      }
    }
    this.distanceCm = Math.sqrt(bestCm2);
    return best;
  }

  /** Distant cells may collide, which only costs time. */
  #keyOf(northCm: number, eastCm: number): number {
    return ((Math.floor(northCm / this.#cellCm) & 0x7fff) << 15) | (Math.floor(eastCm / this.#cellCm) & 0x7fff);
  }
}
