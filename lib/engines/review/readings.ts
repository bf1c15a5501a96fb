import { DEFAULT_THRESHOLDS } from "#contract/health/thresholds.ts";
import { codesOf } from "#contract/telemetry/field.ts";
import { TELEMETRY } from "#contract/telemetry/fields.ts";
import { READINGS, type Telemetry } from "./flight-frame.ts";
import { COLUMNS, type Columns, worstOf } from "./steps.ts";
import type { Track } from "./track.ts";

const STAGE = codesOf(TELEMETRY.showStage);
const LANDED = codesOf(TELEMETRY.landedState);
const NAMES = Object.keys(READINGS) as Array<keyof typeof READINGS>;
/** A large fleet's ages are recorded to about this. */
const AGE_ERROR_S = 1.5;
const NONE = new Float32Array();

/** Turns the aircraft's telemetry into each step's columns: the worst value of the step, or unknown once it is old. */
export class Readings {
  latest: Telemetry | undefined;
  /** Those since the step began. */
  #news: Telemetry[] = [];

  add(telemetry: Telemetry): void {
    this.latest = telemetry;
    this.#news.push(telemetry);
  }

  /** `silentSinceS` is, by row, the time of a silent drone's last position, and otherwise NaN. */
  endStep(endS: number, columns: Columns, silentSinceS: Float64Array): void {
    const { latest } = this;
    for (const telemetry of this.#news.length > 0 || !latest ? this.#news : [latest]) {
      for (const name of NAMES) {
        const [field, timed] = READINGS[name];
        const [values = NONE, agesMs] = [telemetry.values[field], telemetry.agesMs[timed]];
        const [column, { worst }] = [columns[name], COLUMNS[name]];
        for (let row = 0; row < values.length; row++) {
          const reportedS = agesMs ? telemetry.timeS - agesMs[row] / 1000 : Number.NaN;
          const isOld = endS - reportedS > DEFAULT_THRESHOLDS.reportAgeS;
          const isHeard = Number.isNaN(silentSinceS[row]) || reportedS > silentSinceS[row] + AGE_ERROR_S;
          if (isHeard && !isOld) column[row] = worstOf(worst, column[row], values[row]);
        }
      }
    }
    this.#news = [];
  }

  /** By its own word alone. Unset if it gives none. */
  saysAirborne(row: number): boolean | undefined {
    if (!this.latest) return undefined;
    const { values, agesMs } = this.latest;
    if (values.armed?.[row] === 0) return false;
    const landed = values.landedState?.[row] ?? Number.NaN;
    const isOld = (agesMs.landedState?.[row] ?? 0) > DEFAULT_THRESHOLDS.reportAgeS * 1000;
    if (landed <= LANDED.landing && !isOld) return landed !== LANDED.onGround;
    const stage = values.showStage?.[row] ?? Number.NaN;
    return stage === STAGE.landed ? false : (stage >= STAGE.takingOff && stage <= STAGE.landing) || undefined;
  }

  /** Marks the drones that are aircraft, and notes what is true of each for good. */
  label(tracks: readonly Track[]): void {
    const { rows = [], values, names } = this.latest ?? {};
    for (const track of tracks) track.isAircraft = false;
    for (const row of rows) {
      const track = tracks[row];
      const { record } = track;
      track.isDisarmed = values?.armed?.[row] === 0;
      track.isAircraft = record.isAircraft = true;
      if (values?.simulated?.[row] === 1) record.isSimulated = true;
      const name = names?.get(record.id);
      if (name) record.name = name;
    }
  }
}
