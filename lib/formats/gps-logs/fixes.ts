import { FLIGHT_PATH_LIMITS } from "#contract/api/flight-path-schemas.ts";
import { gpsLogMessages } from "#contract/messages/gps-logs.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { ImportError } from "../files/import-error.ts";
import type { GpsTrack } from "./gps-track.ts";

/** One point as a file gives it. NaN is what the file leaves out. */
export interface Fix {
  latitude: number;
  longitude: number;
  altitudeM: number;
  /** Only differences count: the epoch is arbitrary. */
  timeS: number;
  /** Unset in JSON. */
  line: number | undefined;
}

export interface RawGpsTrack {
  name: string;
  fixes: Fix[];
  altitudeBase: GpsTrack["altitudeBase"];
  warnings: CodedMessage[];
}

/** What every format's reader gives. */
export interface GpsLog {
  tracks: RawGpsTrack[];
  /** Single points, such as waypoints. */
  places: Array<Fix & { name: string }>;
  /** Tracks that join `places`, for a file without a line. Unset if file order is all that the format gives. */
  throughPlaces?: RawGpsTrack[];
  warnings: CodedMessage[];
}

const METRES_A_DEGREE = 111_200;
const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d{1,2})?$/i;

/** NaN for an empty text, and unset for one that is no number. Some programs write their country's decimal comma. */
export function decimalOf(text: string): number | undefined {
  if (DECIMAL.test(text)) return Number(text);
  if (text === "" || /^(nan|null|n\/a|#n\/a|none|-+)$/i.test(text)) return Number.NaN;
  const plain = text.replace(",", ".").replace("\u2212", "-");
  return DECIMAL.test(plain) ? Number(plain) : undefined;
}

/** The approximate distance between two fixes. A missing height adds nothing. */
export function stepM(from: Fix, to: Fix): number {
  const eastDeg = ((to.longitude - from.longitude + 540) % 360) - 180;
  const northM = (to.latitude - from.latitude) * METRES_A_DEGREE;
  const eastM = eastDeg * Math.cos((from.latitude * Math.PI) / 180) * METRES_A_DEGREE;
  return Math.sqrt(northM ** 2 + eastM ** 2 + (to.altitudeM - from.altitudeM || 0) ** 2);
}

/** Readers call it as they go, so that a file of too many points is refused before it has filled the memory. */
export function checkPointCount(count: number, entry: string): void {
  if (count <= FLIGHT_PATH_LIMITS.points) return;
  throw new ImportError(entry, gpsLogMessages.gpsLogTooManyPoints({ most: FLIGHT_PATH_LIMITS.points }), 413);
}
