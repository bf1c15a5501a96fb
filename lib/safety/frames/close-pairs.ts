import { MAX_DRONES } from "../../columns/columns.ts";
import type { Tally } from "./tally.ts";

/** A drone that is found too close to this many others is in a crowd, and its other pairs are not looked for. */
export const CROWD_PAIRS = 8;
/** Two ids, time, distance, north, east and up. */
const WIDTH = 7;

/** The pairs that break the limit in one sweep. They wait here until it is known which of them are a crowd. */
export class ClosePairs {
  readonly #pairs = new Float64Array(MAX_DRONES * CROWD_PAIRS * WIDTH);
  readonly #isCrowded = new Uint8Array(MAX_DRONES);
  readonly #crowdIds = new Uint16Array(MAX_DRONES);
  readonly #atCm = new Float64Array(3);
  #count = 0;
  #crowdSize = 0;
  #firstOfDrone = 0;

  get isDroneCrowded(): boolean {
    return this.#count - this.#firstOfDrone >= CROWD_PAIRS;
  }

  add(id: number, otherId: number, timeS: number, distanceM: number, xCm: number, yCm: number, zCm: number): void {
    const pairs = this.#pairs;
    const at = this.#count++ * WIDTH;
    pairs[at] = id;
    pairs[at + 1] = otherId;
    pairs[at + 2] = timeS;
    pairs[at + 3] = distanceM;
    pairs[at + 4] = xCm;
    pairs[at + 5] = yCm;
    pairs[at + 6] = zCm;
  }

  /** Ends the search around one drone. */
  endDrone(): void {
    if (this.isDroneCrowded)
      for (let pair = this.#firstOfDrone; pair < this.#count; pair++) this.#joinCrowd(pair * WIDTH);
    this.#firstOfDrone = this.#count;
  }

  report(tally: Tally): void {
    const pairs = this.#pairs;
    const end = this.#count * WIDTH;
    let worst = -1;
    for (let at = 0; at < end; at += WIDTH) if (this.#touchesCrowd(at)) this.#joinCrowd(at);
    for (let at = 0; at < end; at += WIDTH) {
      if (this.#touchesCrowd(at)) {
        this.#joinCrowd(at);
        if (worst < 0 || pairs[at + 3] < pairs[worst + 3]) worst = at;
      } else tally.pair(pairs[at], pairs[at + 1], pairs[at + 2], pairs[at + 3], this.#placeOf(at));
    }
    const crowd = this.#crowdIds.subarray(0, this.#crowdSize).sort();
    if (worst >= 0) tally.crowd(crowd, pairs[worst + 2], pairs[worst + 3], this.#placeOf(worst));
    for (const id of crowd) this.#isCrowded[id] = 0;
    this.#count = this.#firstOfDrone = this.#crowdSize = 0;
  }

  #touchesCrowd(at: number): boolean {
    return this.#isCrowded[this.#pairs[at]] + this.#isCrowded[this.#pairs[at + 1]] > 0;
  }

  #joinCrowd(at: number): void {
    for (let i = at; i < at + 2; i++) {
      const id = this.#pairs[i];
      if (this.#isCrowded[id] === 0) this.#crowdIds[this.#crowdSize++] = id;
      this.#isCrowded[id] = 1;
    }
  }

  #placeOf(at: number): Float64Array {
    for (let axis = 0; axis < 3; axis++) this.#atCm[axis] = this.#pairs[at + 4 + axis];
    return this.#atCm;
  }
}
