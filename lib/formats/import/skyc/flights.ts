import type { Part } from "./part.ts";
import { readTrajectory, type Trajectory, trajectoryEndS } from "./trajectory.ts";

/** Trajectories that were read ahead are cached up to this size; the others are read twice. */
const KEPT_BYTES = 128 * 2 ** 20;

/**
 * The drones' trajectories, and the show's end, which is that of the longest. Finding the end takes reading them all,
 * so that is deferred until a drone's lights or yaw run past the latest end so far.
 */
export class Flights {
  /** Of the trajectories read so far. */
  endS = 0;
  isEndKnown = false;
  readonly #drones: Part;
  readonly #kept = new Map<number, Trajectory>();
  #firstUnread = 0;

  constructor(drones: Part) {
    this.#drones = drones;
  }

  /** Each drone's is taken once, in order. */
  async take(index: number): Promise<Trajectory> {
    const kept = this.#kept.get(index);
    this.#kept.delete(index);
    this.#firstUnread = index + 1;
    return kept ?? this.#read(index);
  }

  /** `onRead` is told how many have been read ahead. */
  async findEnd(onRead: (count: number) => void): Promise<void> {
    let bytes = 0;
    const first = this.#firstUnread;
    for (let index = first; index < this.#drones.list().length; index++) {
      const trajectory = await this.#read(index);
      bytes += trajectory.byteLength;
      if (bytes <= KEPT_BYTES) this.#kept.set(index, trajectory);
      onRead(index - first + 1);
    }
    this.isEndKnown = true;
  }

  async #read(index: number): Promise<Trajectory> {
    const trajectory = await readTrajectory(await this.#drones.at(index, "settings", "trajectory"));
    this.endS = Math.max(this.endS, trajectoryEndS(trajectory));
    return trajectory;
  }
}
