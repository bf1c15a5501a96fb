import { MAX_DRONES } from "#core/drones/columns.ts";
import type { Place } from "./frame.ts";
import type { FrameReporter } from "./frame-reporter.ts";

/** A drone that is found too close to this many others is in a cluster, and its other pairs are not looked for. */
const CLUSTER_PAIRS = 8;
/** Time, distance, north, east and up. */
const WIDTH = 5;

/** Two drones at their closest, and the place midway between them. */
export interface ClosePair extends Place {
  id: number;
  otherId: number;
  timeS: number;
  distanceM: number;
}

/** The pairs that break the limit in one sweep, buffered until it is known which of them form a cluster. */
export class ClosePairs {
  readonly #ids = new Uint16Array(MAX_DRONES * CLUSTER_PAIRS * 2);
  readonly #pairs = new Float64Array(MAX_DRONES * CLUSTER_PAIRS * WIDTH);
  readonly #isClustered = new Uint8Array(MAX_DRONES);
  readonly #clusterIds = new Uint16Array(MAX_DRONES);
  readonly #atCm = { x: 0, y: 0, z: 0 };
  #count = 0;
  #clusterSize = 0;
  #firstOfDrone = 0;

  get isDroneClustered(): boolean {
    return this.#count - this.#firstOfDrone >= CLUSTER_PAIRS;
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
    if (this.isDroneClustered) for (let pair = this.#firstOfDrone; pair < this.#count; pair++) this.#joinCluster(pair);
    this.#firstOfDrone = this.#count;
  }

  report(reporter: FrameReporter, limitM: number): void {
    const ids = this.#ids;
    const pairs = this.#pairs;
    const count = this.#count;
    let worst = -1;
    for (let pair = 0; pair < count; pair++) this.#spreadCluster(pair);
    for (let pair = 0, at = 0; pair < count; pair++, at += WIDTH) {
      if (!this.#spreadCluster(pair))
        reporter.pair(ids[pair * 2], ids[pair * 2 + 1], pairs[at], pairs[at + 1], limitM, this.#placeOf(at));
      else if (worst < 0 || pairs[at + 1] < pairs[worst + 1]) worst = at;
    }
    const cluster = this.#clusterIds.subarray(0, this.#clusterSize).sort();
    if (worst >= 0) reporter.report("distance", cluster, pairs[worst], pairs[worst + 1], limitM, this.#placeOf(worst));
    if (worst >= 0) this.#isClustered.fill(0);
    this.#count = this.#firstOfDrone = this.#clusterSize = 0;
  }

  /** If one of the pair is in the cluster, so is the other. False if neither is. */
  #spreadCluster(pair: number): boolean {
    const members = this.#isClustered[this.#ids[pair * 2]] + this.#isClustered[this.#ids[pair * 2 + 1]];
    if (members === 1) this.#joinCluster(pair);
    return members > 0;
  }

  #joinCluster(pair: number): void {
    for (let i = pair * 2; i < pair * 2 + 2; i++) {
      const id = this.#ids[i];
      if (this.#isClustered[id] === 0) this.#clusterIds[this.#clusterSize++] = id;
      this.#isClustered[id] = 1;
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
