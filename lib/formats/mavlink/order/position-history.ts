/** Metres along any three axes at right angles. */
export type Place = readonly [number, number, number];

/** What two reports of one aircraft at one moment may differ by. */
const SLACK_M = 0.5;
const MOST_ACCELERATION_M_PER_S2 = 5;
const MOST_SPEED_M_PER_S = 30;
/**
 * Up to this long before the history begins, the aircraft may have turned round or crept. Before that it must fit
 * closely.
 */
const LOOSE_S = 15;
const CREEP_M_PER_S = 0.3;
/** With a single point there is no speed, so any place up to this long before it is accepted. */
const UNKNOWN_SPEED_S = 60;

const CAPACITY = 32;
// A point: its time, its place, how far the path may be from the line that ends here, and that bound without this
// point.
const [TIME, X, ERROR, COST, WIDTH] = [0, 1, 4, 5, 6];

/**
 * One aircraft's past positions as a polyline of bounded size. When it is full, the least significant point is dropped.
 */
export class PositionHistory {
  length = 0;
  readonly #points = new Float64Array(CAPACITY * WIDTH);

  get firstMs(): number {
    return this.#timeMs(0);
  }

  get latestMs(): number {
    return this.#timeMs(this.length - 1);
  }

  /** `timeMs` is no earlier than the latest. If it is the same, the place replaces that one's. */
  add(timeMs: number, place: Place): void {
    if (this.length > 0 && timeMs === this.latestMs) this.length--;
    if (this.length === CAPACITY) this.#thin();
    const row = this.length++;
    const at = row * WIDTH;
    this.#points[at + TIME] = timeMs;
    for (let axis = 0; axis < 3; axis++) this.#points[at + X + axis] = place[axis];
    const stepS = row > 0 ? (timeMs - this.#timeMs(row - 1)) / 1000 : 0;
    this.#points[at + ERROR] = (MOST_ACCELERATION_M_PER_S2 * stepS ** 2) / 8;
    this.#updateCost(row - 1);
  }

  isAtLatest(place: Place): boolean {
    return this.#offM(place, this.length - 1, this.length - 1, 0) === 0;
  }

  isNearLatest(place: Place): boolean {
    return this.#offM(place, this.length - 1, this.length - 1, 0) <= SLACK_M;
  }

  /** Whether the aircraft can have been at this place at this time, which is no later than the latest. */
  holds(timeMs: number, place: Place): boolean {
    if (timeMs < this.firstMs) return this.#leadsBackTo(timeMs, place);
    let row = this.length - 1;
    while (row > 1 && this.#timeMs(row - 1) > timeMs) row--;
    if (row === 0) return this.isNearLatest(place);
    return this.#offLineM(place, row - 1, row, timeMs) <= SLACK_M + this.#points[row * WIDTH + ERROR];
  }

  /** Whether it can go on to this place by this time, which is after the latest. */
  leadsTo(timeMs: number, place: Place): boolean {
    const last = this.length - 1;
    const aheadS = (timeMs - this.latestMs) / 1000;
    if (last === 0) return this.#offM(place, 0, 0, 0) <= SLACK_M + MOST_SPEED_M_PER_S * aheadS;
    const spanS = (timeMs - this.#timeMs(last - 1)) / 1000;
    return this.#offLineM(place, last - 1, last, timeMs) <= SLACK_M + (MOST_ACCELERATION_M_PER_S2 * aheadS * spanS) / 2;
  }

  /** Whether it has passed this place at any time since `sinceMs`. */
  passes(place: Place, sinceMs: number): boolean {
    const points = this.#points;
    for (let row = this.length - 1; row > 0 && this.#timeMs(row) >= sinceMs; row--) {
      let [along, squaredM] = [0, 0];
      for (let axis = 0; axis < 3; axis++) {
        const fromM = points[(row - 1) * WIDTH + X + axis];
        const stepM = points[row * WIDTH + X + axis] - fromM;
        along += (place[axis] - fromM) * stepM;
        squaredM += stepM ** 2;
      }
      const share = squaredM > 0 ? Math.min(Math.max(along / squaredM, 0), 1) : 0;
      if (this.#offM(place, row - 1, row, share) <= SLACK_M) return true;
    }
    return false;
  }

  #leadsBackTo(timeMs: number, place: Place): boolean {
    const beforeS = (this.firstMs - timeMs) / 1000;
    if (this.#offM(place, 0, 0, 0) <= SLACK_M) return true;
    if (this.length === 1) return beforeS <= UNKNOWN_SPEED_S;
    const speedMPerS = (this.#offM(this.#placeAt(1), 0, 0, 0) * 1000) / (this.#timeMs(1) - this.firstMs);
    const straysMPerS = beforeS <= LOOSE_S ? CREEP_M_PER_S + 2 * speedMPerS : speedMPerS / 20;
    return this.#offLineM(place, 0, 1, timeMs) <= SLACK_M + straysMPerS * beforeS;
  }

  /** The first point stays, and so do the last two, which give the speed. */
  #thin(): void {
    const points = this.#points;
    let least = 1;
    for (let row = 2; row < this.length - 2; row++) {
      if (points[row * WIDTH + COST] < points[least * WIDTH + COST]) least = row;
    }
    points[(least + 1) * WIDTH + ERROR] = points[least * WIDTH + COST];
    points.copyWithin(least * WIDTH, (least + 1) * WIDTH, this.length * WIDTH);
    this.length--;
    this.#updateCost(least - 1);
    this.#updateCost(least);
  }

  #updateCost(row: number): void {
    if (row < 1) return;
    const points = this.#points;
    const errorM = Math.max(points[row * WIDTH + ERROR], points[(row + 1) * WIDTH + ERROR]);
    points[row * WIDTH + COST] = errorM + this.#offLineM(this.#placeAt(row), row - 1, row + 1, this.#timeMs(row));
  }

  /** The distance from the linear interpolation of two points at this time. */
  #offLineM(place: Place, from: number, to: number, timeMs: number): number {
    return this.#offM(place, from, to, (timeMs - this.#timeMs(from)) / (this.#timeMs(to) - this.#timeMs(from)));
  }

  #offM(place: Place, from: number, to: number, share: number): number {
    let squaredM = 0;
    for (let axis = 0; axis < 3; axis++) {
      const fromM = this.#points[from * WIDTH + X + axis];
      squaredM += (place[axis] - fromM - share * (this.#points[to * WIDTH + X + axis] - fromM)) ** 2;
    }
    return Math.sqrt(squaredM);
  }

  #placeAt(row: number): Place {
    const at = row * WIDTH + X;
    return [this.#points[at], this.#points[at + 1], this.#points[at + 2]];
  }

  #timeMs(row: number): number {
    return this.#points[row * WIDTH + TIME];
  }
}
