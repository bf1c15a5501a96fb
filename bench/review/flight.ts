// The flight that the review benchmark records: a grid that climbs, sways and lands, with one failing battery.
import type { AircraftUpdate } from "#contract/telemetry/aircraft-update.ts";
import { codesOf } from "#contract/telemetry/field.ts";
import { TELEMETRY, type TelemetryName } from "#contract/telemetry/fields.ts";
import { seededRandom } from "#engines/demo/bench-show.ts";
import { FLIGHT_ANCHOR, healthOf, type MadeUpFlight, type PointM } from "#kit/recorded-flights.ts";

export const FAILING_ID = 317;
const RATE_HZ = 5;
const GRID = { columns: 100, spacingM: 4 };
const CLIMB_MPS = 2;
/** As with RTK. */
const NOISE_M = 0.08;
const STAGE = codesOf(TELEMETRY.showStage);
const TIMED = ["batteryPercent", "batteryVoltageV", "gpsFix", "armed", "showStage", "signalPercent", "vibrationMPerS2"];
const SINES = Float32Array.from({ length: 4096 }, (_, at) => Math.sin((2 * Math.PI * at) / 4096));

export function benchFlight(drones: number, durationS: number): MadeUpFlight {
  const random = seededRandom(1);
  const noise = (width: number): number => (random() + random() - 1) * width;
  const lagsS = Float64Array.from({ length: drones + 1 }, () => random() / RATE_HZ);
  const sine = (turns: number): number => SINES[(turns * SINES.length) & (SINES.length - 1)];
  const upAtM = (timeS: number): number =>
    Math.max(0, Math.min(40, CLIMB_MPS * Math.min(timeS - 4, durationS - 4 - timeS)));
  const plannedM = (id: number, timeS: number): PointM => {
    const [row, column, upM] = [Math.floor(id / GRID.columns), id % GRID.columns, upAtM(timeS)];
    return [
      row * GRID.spacingM + 0.5 * upM * sine(timeS / 48 + column / 200),
      column * GRID.spacingM + 0.5 * upM * sine(timeS / 64 + row / 200),
      upM * (1 + 0.2 * sine(timeS / 40 + (row + column) / 90)),
    ];
  };

  const aircraft = (ids: Uint16Array, timeS: number): AircraftUpdate => {
    const [used, isUp] = [timeS / 1200, upAtM(timeS) > 0];
    const hasFailed = (id: number): boolean => id === FAILING_ID && timeS > durationS / 2;
    const values: Partial<Record<TelemetryName, (id: number) => number>> = {
      batteryVoltageV: (id) => (hasFailed(id) ? 10.6 : 12.5 - 1.1 * used - (id % 13) / 100 + noise(0.04)),
      batteryPercent: (id) => (hasFailed(id) ? 18 : 98 - 45 * used - (id % 13) / 4),
      gpsFix: () => 6,
      satellites: (id) => 24 + 2 * sine(timeS / 300 + id / 37),
      hdop: () => 0.6 + noise(0.05),
      horizontalAccuracyM: () => 0.02 + noise(0.005),
      armed: () => Number(isUp),
      showStage: () => (isUp ? STAGE.performing : STAGE.waiting),
      showClockS: () => timeS,
      uptimeS: (id) => 300 + timeS + (id % 97),
      signalPercent: () => 90 + noise(5),
      vibrationMPerS2: () => 10 + noise(4),
      estimatorRatio: () => 0.1 + noise(0.08),
    };
    const telemetry = Object.entries(values).map(([name, valueFor]) => {
      const column = new TELEMETRY[name as TelemetryName].type(drones);
      for (let row = 0; row < drones; row++) column[row] = valueFor(row + 1);
      return [name, column];
    });
    const agesMs = TIMED.map((name) => [name, new Float32Array(drones).map(() => random() * 1000)]);
    const fixes = new Float64Array(drones * 4);
    for (let at = 0; at < fixes.length; at += 4) fixes[at + 2] = FLIGHT_ANCHOR.altitudeM + noise(0.02);
    const gps = { fixes, groundsM: new Float64Array(drones).fill(FLIGHT_ANCHOR.altitudeM), anchor: FLIGHT_ANCHOR };
    return {
      snapshot: { ids, gps, telemetry: Object.fromEntries(telemetry), agesMs: Object.fromEntries(agesMs) },
      health: healthOf(ids, (id) => (hasFailed(id) ? ["batteryLow"] : [])),
    };
  };

  return {
    ...{ drones, rateHz: RATE_HZ, aircraft, plan: { durationS, keyEveryS: 4, placeM: plannedM } },
    lagS: (id) => lagsS[id],
    color: (id, timeS) => (128 + Math.round(127 * sine(timeS / 9 + id / 61))) * 0x01_00_01,
    placeM(id, timeS) {
      const placeM = plannedM(id, timeS);
      for (let axis = 0; axis < 3; axis++) placeM[axis] += noise(NOISE_M);
      return placeM;
    },
  };
}
