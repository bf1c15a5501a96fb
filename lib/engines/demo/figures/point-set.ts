/** North, east, up. */
export type Vector = readonly [north: number, east: number, up: number];

/** A place for a drone, and where it lies in its light's palette (`tone`) and pulse (`phase`), both in turns. */
export interface Dot {
  at: Vector;
  tone: number;
  phase: number;
}

/** Dots lie a little further apart along a curve than the pitch, since a chord is shorter than its arc. */
const ARC_MARGIN = 1.02;
const MEASURING_STEPS = 64;

/** Poisson-disk sampling: a dot is rejected if it is nearer than `pitch` to an earlier one. */
export class PointSet {
  readonly pitch: number;
  /** North, east and up for each dot. */
  readonly points: number[] = [];
  readonly tones: number[] = [];
  readonly phases: number[] = [];
  /** A spatial hash with cells two pitches wide. Each cell's dots form a linked list, newest first. */
  readonly #newestInCell: Int32Array;
  readonly #previousInCell: number[] = [];

  constructor(pitch: number, expectedDots: number) {
    this.pitch = pitch;
    this.#newestInCell = new Int32Array(2 ** Math.ceil(Math.log2(expectedDots * 4))).fill(-1);
  }

  get count(): number {
    return this.tones.length;
  }

  add({ at, tone, phase }: Dot): void {
    if (this.#isCrowded(at[0], at[1], at[2])) return;
    const cell = this.#cellAt(at[0], at[1], at[2]);
    this.#previousInCell.push(this.#newestInCell[cell]);
    this.#newestInCell[cell] = this.count;
    this.points.push(at[0], at[1], at[2]);
    this.tones.push(tone);
    this.phases.push(phase);
  }

  /** Spreads as many dots as fit evenly along a curve, which runs from 0 to 1 and may be closed. */
  trace(curve: (along: number) => Dot): void {
    const lengths = [0];
    for (let step = 1, last = curve(0).at; step <= MEASURING_STEPS; step++) {
      const { at } = curve(step / MEASURING_STEPS);
      lengths.push(lengths[step - 1] + distance(last, at));
      last = at;
    }
    const length = lengths[MEASURING_STEPS];
    const gaps = Math.floor(length / (this.pitch * ARC_MARGIN));
    this.add(curve(0));
    for (let gap = 1, step = 1; gap <= gaps; gap++) {
      const wanted = (length * gap) / gaps;
      while (step < MEASURING_STEPS && lengths[step] < wanted) step++;
      const overshoot = (lengths[step] - wanted) / (lengths[step] - lengths[step - 1]);
      this.add(curve((step - overshoot) / MEASURING_STEPS));
    }
  }

  #isCrowded(north: number, east: number, up: number): boolean {
    const { pitch, points } = this;
    // Dots drawn exactly a pitch apart must not be lost to rounding.
    const nearestSquared = 0.998 * pitch * pitch;
    for (let corner = 0; corner < 8; corner++) {
      const cell = this.#cellAt(
        corner & 1 ? north + pitch : north - pitch,
        corner & 2 ? east + pitch : east - pitch,
        corner & 4 ? up + pitch : up - pitch,
      );
      for (let dot = this.#newestInCell[cell]; dot >= 0; dot = this.#previousInCell[dot]) {
        const gapSquared =
          (points[dot * 3] - north) ** 2 + (points[dot * 3 + 1] - east) ** 2 + (points[dot * 3 + 2] - up) ** 2;
        if (gapSquared < nearestSquared) return true;
      }
    }
    return false;
  }

  #cellAt(north: number, east: number, up: number): number {
    const cells = 0.5 / this.pitch;
    const hash = Math.floor(north * cells) * 7919 + Math.floor(east * cells) + Math.floor(up * cells) * 611_953;
    return hash & (this.#newestInCell.length - 1);
  }
}

function distance(a: Vector, b: Vector): number {
  return Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);
}
