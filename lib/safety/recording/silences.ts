import { cmBetween, LONGEST_UPDATE_S, type RowFrame } from "./row-frames.ts";

/** A drone that is slower or lower may well have stopped. */
const FLYING = { speedCmPerS: 50, heightCm: 50 };
/** A drone that really stood still starts with a smaller step than this. */
const CATCH_UP_CM = 100;
/** In updates: how long the last position before a cut or the end may have waited for the next. */
const OVERDUE = 3;

/** Between these times the file does not say where a drone is, though it may repeat where it was. */
export interface Silence {
  row: number;
  startS: number;
  /** Infinite if it never came back. */
  endS: number;
  /** False for the wait for an update that a cut or the end came before. */
  isDropout: boolean;
}

/**
 * Finds drones that leave a recording, and positions that freeze. The file does not mark an update, so only what
 * follows tells a freeze from a sudden stop: the drone vanishes, or leaps to where it has got to meanwhile.
 * If nothing follows, it has frozen if it stopped dead, harder than the limit allows, while others flew on.
 */
export class SilenceFinder {
  readonly #silences: Silence[] = [];
  readonly #absent = new Map<number, Silence>();
  readonly #latestCm: Float32Array;
  #latestS = 0;
  #anyMovedAtS = 0;
  /** Of each drone's last move: when, how far, and how long after the one before. */
  readonly #movedAtS: Float64Array;
  readonly #stepsCm: Float32Array;
  readonly #intervalsS: Float32Array;
  /** The speed of that move; 0 if it was from rest. */
  readonly #speedsCmPerS: Float32Array;
  /** A drone that brakes within the limit is never faster than this over its last update. */
  readonly #stoppableCmPerS: number;

  constructor(rows: number, maxAccelerationMps2: number) {
    this.#stoppableCmPerS = (100 * maxAccelerationMps2 * LONGEST_UPDATE_S) / 2;
    this.#latestCm = new Float32Array(rows * 3).fill(Number.NaN);
    this.#movedAtS = new Float64Array(rows);
    this.#stepsCm = new Float32Array(rows);
    this.#intervalsS = new Float32Array(rows);
    this.#speedsCmPerS = new Float32Array(rows);
  }

  add({ timeS, isCut, positionsCm }: RowFrame): void {
    if (isCut) this.#endStretch(timeS);
    for (let row = 0; row < this.#movedAtS.length; row++) {
      const stepCm = cmBetween(positionsCm, this.#latestCm, row);
      if (Number.isNaN(stepCm)) this.#comeOrGo(row, timeS, positionsCm);
      else if (isCut) {
        if (stepCm > 0 || !this.#hasFrozen(row)) this.#noteMove(row, timeS, 0);
      } else if (stepCm > 0) {
        const isBack = this.#hasCaughtUp(row, timeS, stepCm);
        if (isBack) this.#silences.push({ row, startS: this.#movedAtS[row], endS: timeS, isDropout: true });
        this.#noteMove(row, timeS, stepCm, isBack);
        this.#anyMovedAtS = timeS;
      }
    }
    this.#latestCm.set(positionsCm);
    this.#latestS = timeS;
  }

  /** By their start. */
  finish(): Silence[] {
    const endS = Number.POSITIVE_INFINITY;
    this.#endStretch(endS);
    for (const [row, startS] of this.#movedAtS.entries())
      if (this.#hasFrozen(row)) this.#silences.push({ row, startS, endS, isDropout: true });
    return this.#silences.sort((a, b) => a.startS - b.startS || a.row - b.row);
  }

  #comeOrGo(row: number, timeS: number, positionsCm: Float32Array): void {
    if (!Number.isNaN(positionsCm[row * 3])) {
      const absence = this.#absent.get(row);
      if (absence) absence.endS = timeS;
      this.#noteMove(row, timeS, 0);
    } else if (!Number.isNaN(this.#latestCm[row * 3])) {
      const startS = this.#wasFlying(row) ? this.#movedAtS[row] : this.#latestS;
      const absence = { row, startS, endS: Number.POSITIVE_INFINITY, isDropout: true };
      this.#absent.set(row, absence);
      this.#silences.push(absence);
    }
  }

  #endStretch(endS: number): void {
    for (const [row, startS] of this.#movedAtS.entries()) {
      const waitedS = this.#latestS - startS;
      const isAwaited = waitedS > 0 && waitedS <= Math.min(LONGEST_UPDATE_S, OVERDUE * this.#intervalsS[row]);
      if (isAwaited && this.#wasFlying(row)) this.#silences.push({ row, startS, endS, isDropout: false });
    }
  }

  #noteMove(row: number, timeS: number, stepCm: number, isBack = false): void {
    const intervalS = timeS - this.#movedAtS[row];
    this.#intervalsS[row] = intervalS;
    this.#speedsCmPerS[row] = stepCm > 0 && (isBack || intervalS <= LONGEST_UPDATE_S) ? stepCm / intervalS : 0;
    this.#movedAtS[row] = timeS;
    this.#stepsCm[row] = stepCm;
  }

  /** The step is half again its last, or half of what it would have flown meanwhile. */
  #hasCaughtUp(row: number, timeS: number, stepCm: number): boolean {
    const waitedS = timeS - this.#movedAtS[row];
    if (waitedS <= LONGEST_UPDATE_S || stepCm <= CATCH_UP_CM || !this.#wasFlying(row)) return false;
    return stepCm > Math.min(1.5 * this.#stepsCm[row], (this.#speedsCmPerS[row] * waitedS) / 2);
  }

  /** A swarm that stops all at once is a true picture of one moment, such as a pause. */
  #hasFrozen(row: number): boolean {
    const isLeftBehind = this.#anyMovedAtS - this.#movedAtS[row] > LONGEST_UPDATE_S;
    return isLeftBehind && this.#speedsCmPerS[row] > this.#stoppableCmPerS && this.#wasFlying(row);
  }

  #wasFlying(row: number): boolean {
    return this.#speedsCmPerS[row] > FLYING.speedCmPerS && this.#latestCm[row * 3 + 2] > FLYING.heightCm;
  }
}

/** Returns a function that takes the silent drones out of each frame in turn. */
export function silencer(silences: readonly Silence[]): (frame: RowFrame) => RowFrame {
  const standing = new Set<Silence>();
  let next = 0;
  return (frame) => {
    while (next < silences.length && silences[next].startS < frame.timeS) standing.add(silences[next++]);
    for (const silence of standing) {
      if (silence.endS <= frame.timeS) standing.delete(silence);
      else frame.positionsCm.fill(Number.NaN, silence.row * 3, silence.row * 3 + 3);
    }
    return frame;
  };
}
