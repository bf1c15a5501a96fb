import { MAX_DRONES } from "#core/drones/columns.ts";
import type { Place } from "./frame.ts";
import type { Tally } from "./tally.ts";

/** A drone that is found too close to this many others is in a crowd, and its other pairs are not looked for. */
const CROWD_PAIRS = 8;
/** Time, distance, north, east and up. */
const WIDTH = 5;

/** Two drones at their closest, and the place midway between them. */
export interface ClosePair extends Place {
  id: number;
  otherId: number;
  timeS: number;
  distanceM: number;
}

/** The pairs that break the limit in one sweep. They wait here until it is known which of them are a crowd. */
export class ClosePairs {
  readonly #ids = new Uint16Array(MAX_DRONES * CROWD_PAIRS * 2);
  readonly #pairs = new Float64Array(MAX_DRONES * CROWD_PAIRS * WIDTH);
  readonly #isCrowded = new Uint8Array(MAX_DRONES);
  readonly #crowdIds = new Uint16Array(MAX_DRONES);
  readonly #atCm = { x: 0, y: 0, z: 0 };
  #count = 0;
  #crowdSize = 0;
  #firstOfDrone = 0;

  get isDroneCrowded(): boolean {
    return this.#count - this.#firstOfDrone >= CROWD_PAIRS;
  }

  add({ id, otherId, timeS, distanceM, x, y, z }: ClosePair): void {
    const pairs = this.#pairs;
    const pair = this.#count++;
    const at = pair * WIDTH;
    this.#ids[pair * 2] = id;
    this.#ids[pair * 2 + 1] = otherId;
    pairs[at] = timeS;
    pairs[at + 1] = distanceM;
    pairs[at + 2] = x;
    pairs[at + 3] = y;
    pairs[at + 4] = z;
  }

  /** Ends the search around one drone. */
  endDrone(): void {
    if (this.isDroneCrowded) for (let pair = this.#firstOfDrone; pair < this.#count; pair++) this.#joinCrowd(pair);
    this.#firstOfDrone = this.#count;
  }

  report(tally: Tally, limitM: number): void {
    const ids = this.#ids;
    const pairs = this.#pairs;
    const count = this.#count;
    let worst = -1;
    for (let pair = 0; pair < count; pair++) this.#spreadCrowd(pair);
    for (let pair = 0, at = 0; pair < count; pair++, at += WIDTH) {
      if (!this.#spreadCrowd(pair))
        tally.pair(ids[pair * 2], ids[pair * 2 + 1], pairs[at], pairs[at + 1], limitM, this.#placeOf(at));
      else if (worst < 0 || pairs[at + 1] < pairs[worst + 1]) worst = at;
    }
    const crowd = this.#crowdIds.subarray(0, this.#crowdSize).sort();
    if (worst >= 0) tally.crowd(crowd, pairs[worst], pairs[worst + 1], limitM, this.#placeOf(worst));
    if (worst >= 0) this.#isCrowded.fill(0);
    this.#count = this.#firstOfDrone = this.#crowdSize = 0;
  }

  /** If one of the pair is in the crowd, so is the other. False if neither is. */
  #spreadCrowd(pair: number): boolean {
    const members = this.#isCrowded[this.#ids[pair * 2]] + this.#isCrowded[this.#ids[pair * 2 + 1]];
    if (members === 1) this.#joinCrowd(pair);
    return members > 0;
  }

  #joinCrowd(pair: number): void {
    for (let i = pair * 2; i < pair * 2 + 2; i++) {
      const id = this.#ids[i];
      if (this.#isCrowded[id] === 0) this.#crowdIds[this.#crowdSize++] = id;
      this.#isCrowded[id] = 1;
    }
  }

  #placeOf(at: number): Place {
    const atCm = this.#atCm;
    atCm.x = this.#pairs[at + 2];
    atCm.y = this.#pairs[at + 3];
    atCm.z = this.#pairs[at + 4];
    return atCm;
  }
}
