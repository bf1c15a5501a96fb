// A snapshot's quantities as the columns of a file, and how finely each is kept.
import { EXACTLY_RECORDED_AIRCRAFT } from "#contract/limits/recording-limits.ts";
import type { AircraftSnapshot } from "#contract/telemetry/aircraft-update.ts";
import { TELEMETRY_FIELDS } from "#contract/telemetry/fields.ts";

/** A real number that is not known. */
const NO_NUMBER = -(2 ** 31);
export const AGE_PREFIX = "ageMs.";
/** `homeM` is the altitude less the height above home, which unlike either stays the same in flight. */
export const GPS_COLUMNS = ["gps.latitude", "gps.longitude", "gps.altitudeM", "gps.groundM", "gps.homeM"];

/** The API gives thousandths. */
const EXACT = { scale: 1000, noise: 0 };
const DEGREES = { scale: 1e7, noise: 0 };
const STEPS_IN_NOISE = 5;
const ALTITUDE_NOISE_M = 0.05;
const AGE = { exact: { scale: 0.1, noise: 0 }, coarse: { scale: 1 / 500, noise: 1000 } };

export interface Column {
  name: string;
  values: ArrayLike<number>;
  /** As in `RecordedColumn`. */
  scale: number;
  /** A change of no more than this waits for the next key. */
  noise: number;
  /** The stored value for unknown, to and from which every change counts. */
  unknown: number;
}

export function columnsOf({ ids, telemetry, agesMs = {}, gps }: AircraftSnapshot): Column[] {
  const isExact = ids.length <= EXACTLY_RECORDED_AIRCRAFT;
  const within = (noise = 0) => (isExact || noise === 0 ? EXACT : { scale: STEPS_IN_NOISE / noise, noise });
  const columns: Column[] = [];
  for (const { name, noise = 0, unknown } of TELEMETRY_FIELDS) {
    const values = telemetry[name];
    if (!values) continue;
    if (Number.isNaN(unknown)) columns.push({ name, values, ...within(noise), unknown: NO_NUMBER });
    else columns.push({ name, values, scale: 0, noise: isExact ? 0 : noise, unknown: unknown | 0 });
  }
  for (const [name, values] of Object.entries(agesMs)) {
    columns.push({ name: AGE_PREFIX + name, values, ...AGE[isExact ? "exact" : "coarse"], unknown: NO_NUMBER });
  }
  if (!gps) return columns;

  const { fixes, groundsM } = gps;
  // The frames give the others to a centimetre.
  const reported = (part: number) =>
    groundsM.map((groundM, row) => (isExact || Number.isNaN(groundM) ? fixes[row * 4 + part] : Number.NaN));
  const parts = [
    { values: reported(0), ...DEGREES },
    { values: reported(1), ...DEGREES },
    { values: reported(2), ...EXACT },
    { values: groundsM, ...within(ALTITUDE_NOISE_M) },
    { values: groundsM.map((_, row) => fixes[row * 4 + 2] - fixes[row * 4 + 3]), ...within(ALTITUDE_NOISE_M) },
  ];
  return [...columns, ...parts.map((part, at) => ({ ...part, name: GPS_COLUMNS[at], unknown: NO_NUMBER }))];
}

export function storedValue(value: number, scale: number): number {
  if (scale === 0) return value | 0;
  const scaled = Math.round(value * scale);
  return Math.abs(scaled) < -NO_NUMBER ? scaled : NO_NUMBER;
}

export function valueOfStored(stored: number, scale: number): number {
  if (scale === 0) return stored;
  return stored === NO_NUMBER ? Number.NaN : stored / scale;
}
