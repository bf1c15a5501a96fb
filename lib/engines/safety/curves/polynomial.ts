const TERMS = 7;
const ROOT_PRECISION = 1e-12;

/** A polynomial of up to the sixth degree, on shares from 0 to 1. Between its turning points it is monotonic. */
export class Polynomial {
  /** Row `n` is the `n`th derivative, lowest power first. */
  readonly #terms = new Float64Array(TERMS * TERMS);
  /** Ascending. */
  readonly #turns = new Float64Array(TERMS);
  #turnCount = 0;
  #degree = 0;

  /** `factor` times a cubic. */
  setCubic(cubics: Float64Array, at: number, factor: number): void {
    for (let power = 0; power < 4; power++) this.#terms[power] = factor * cubics[at + power];
    this.#findTurns(3);
  }

  /** `factor` times the sum of the squares of the first `axes` cubics. */
  setSquares(cubics: Float64Array, axes: number, factor: number): void {
    const terms = this.#terms;
    for (let power = 0; power < TERMS; power++) terms[power] = 0;
    for (let at = 0; at < axes * 4; at += 4) {
      const a = cubics[at];
      const b = cubics[at + 1];
      const c = cubics[at + 2];
      const d = cubics[at + 3];
      terms[0] += factor * a * a;
      terms[1] += factor * 2 * a * b;
      terms[2] += factor * (2 * a * c + b * b);
      terms[3] += factor * 2 * (a * d + b * c);
      terms[4] += factor * (2 * b * d + c * c);
      terms[5] += factor * 2 * c * d;
      terms[6] += factor * d * d;
    }
    this.#findTurns(6);
  }

  at(share: number): number {
    return this.#value(0, share);
  }

  /** The first share in a range at which it is highest. */
  peakShare(from: number, to: number): number {
    let peakShare = from;
    let peak = this.at(from);
    for (let turn = 0; turn <= this.#turnCount; turn++) {
      const share = turn < this.#turnCount ? this.#turns[turn] : to;
      if (share <= from || share > to) continue;
      const value = this.at(share);
      if (value <= peak) continue;
      peak = value;
      peakShare = share;
    }
    return peakShare;
  }

  /** The start and end of each stretch of a range in which it is at or above `level`, in one list. */
  stretchesFrom(level: number, from: number, to: number): number[] {
    let isAbove = this.at(from) >= level;
    const edges = isAbove ? [from] : [];
    let last = from;
    for (let turn = 0; turn <= this.#turnCount; turn++) {
      const share = turn < this.#turnCount ? this.#turns[turn] : to;
      if (share <= from || share > to) continue;
      if (this.at(share) >= level !== isAbove) {
        edges.push(this.#crossing(0, level, last, share));
        isAbove = !isAbove;
      }
      last = share;
    }
    if (isAbove) edges.push(to);
    return edges;
  }

  /** Each derivative has at most one root between consecutive roots of the next. */
  #findTurns(highestPower: number): void {
    const terms = this.#terms;
    const turns = this.#turns;
    let degree = highestPower;
    while (degree > 0 && terms[degree] === 0) degree--;
    this.#degree = degree;
    for (let row = 1; row <= degree; row++) {
      for (let power = 0; power <= degree - row; power++) {
        terms[row * TERMS + power] = (power + 1) * terms[(row - 1) * TERMS + power + 1];
      }
    }
    let count = 0;
    for (let row = degree - 1; row >= 1; row--) {
      let found = 0;
      let from = 0;
      let wasAbove = terms[row * TERMS] >= 0;
      for (let turn = 0; turn <= count; turn++) {
        const to = turn < count ? turns[turn] : 1;
        const isAbove = this.#value(row, to) >= 0;
        if (isAbove !== wasAbove) turns[found++] = this.#crossing(row, 0, from, to);
        from = to;
        wasAbove = isAbove;
      }
      count = found;
    }
    this.#turnCount = count;
  }

  /** Newton's method, falling back to bisection when a step would leave the bracket. */
  #crossing(row: number, level: number, from: number, to: number): number {
    const startsAbove = this.#value(row, from) >= level;
    let low = from;
    let high = to;
    let share = (from + to) / 2;
    for (let round = 0; round < 60 && high - low > ROOT_PRECISION; round++) {
      const over = this.#value(row, share) - level;
      if (over >= 0 === startsAbove) low = share;
      else high = share;
      const next = share - over / this.#value(row + 1, share);
      if (Math.abs(next - share) < ROOT_PRECISION) break;
      share = next > low && next < high ? next : (low + high) / 2;
    }
    return share;
  }

  #value(row: number, share: number): number {
    let value = 0;
    for (let power = this.#degree - row; power >= 0; power--) value = value * share + this.#terms[row * TERMS + power];
    return value;
  }
}
