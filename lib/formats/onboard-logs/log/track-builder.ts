// Collects positions, without those where no aircraft can have been.
import type { Track } from "./onboard-log.ts";
import { SeriesBuilder } from "./series-builder.ts";

const LOWEST_M = -1000;
const HIGHEST_M = 50_000;
const METRES_PER_DEGREE = 111_320;
/** Wide enough to keep a real GPS glitch, which is evidence. */
const MOST_STEP_M = 100;
const MOST_SPEED_MPS = 200;

export class TrackBuilder {
  /** Complete after `finish`. */
  strays = 0;
  readonly #series = new SeriesBuilder("latitudeDeg", "longitudeDeg", "altitudeM", "aboveHomeM");

  add(timeMs: number, latitudeDeg: number, longitudeDeg: number, altitudeM: number, aboveHomeM = Number.NaN): void {
    // How an autopilot says that it does not know.
    if (latitudeDeg === 0 && longitudeDeg === 0) return;
    if (Math.abs(latitudeDeg) <= 90 && Math.abs(longitudeDeg) <= 180 && altitudeM > LOWEST_M && altitudeM < HIGHEST_M) {
      const heightM = Math.abs(aboveHomeM) < HIGHEST_M ? aboveHomeM : Number.NaN;
      this.#series.add(timeMs, latitudeDeg, longitudeDeg, altitudeM, heightM);
    } else this.strays++;
  }

  finish(): Track {
    const track = this.#series.finish(Float64Array);
    const { timeMs, latitudeDeg, longitudeDeg, altitudeM, aboveHomeM } = track;
    if (timeMs.length < 3) return track;
    const isNear = (a: number, b: number): boolean => {
      if (b < 0 || b >= timeMs.length) return false;
      const northM = (latitudeDeg[a] - latitudeDeg[b]) * METRES_PER_DEGREE;
      const eastDeg = ((longitudeDeg[a] - longitudeDeg[b] + 540) % 360) - 180;
      const eastM = eastDeg * METRES_PER_DEGREE * Math.cos((latitudeDeg[a] * Math.PI) / 180);
      const reachM = MOST_STEP_M + (MOST_SPEED_MPS * Math.abs(timeMs[a] - timeMs[b])) / 1000;
      return northM ** 2 + eastM ** 2 + (altitudeM[a] - altitudeM[b]) ** 2 <= reachM ** 2;
    };
    const strays = new Set<number>();
    for (let row = 0; row < timeMs.length; row++) {
      if (!(isNear(row, row - 1) || isNear(row, row + 1) || isNear(row, row - 2) || isNear(row, row + 2)))
        strays.add(row);
    }
    if (strays.size === 0) return track;
    this.strays += strays.size;
    const kept = (column: Float64Array): Float64Array => column.filter((_, row) => !strays.has(row));
    return {
      timeMs: kept(timeMs),
      latitudeDeg: kept(latitudeDeg),
      longitudeDeg: kept(longitudeDeg),
      altitudeM: kept(altitudeM),
      aboveHomeM: kept(aboveHomeM),
    };
  }
}
