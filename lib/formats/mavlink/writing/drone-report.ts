import { bitsOf, codesOf } from "#contract/telemetry/field.ts";
import { TELEMETRY } from "#contract/telemetry/fields.ts";
import { TEXT_SEVERITIES } from "#contract/telemetry/texts.ts";
import { PRE_ARM_BIT } from "../system-status.ts";

// The telemetry table numbers these as the wire does.
export const SENSORS = { ...bitsOf(TELEMETRY.sensorFaults), preArm: PRE_ARM_BIT };
export const SHOW_STAGES = codesOf(TELEMETRY.showStage);
export const SYSTEM_STATES = codesOf(TELEMETRY.systemState);
export const AUTHORISATIONS = codesOf(TELEMETRY.authorisation);
export const SEVERITIES = codesOf({ values: TEXT_SEVERITIES });

export const COPTER_MODES = { land: 9, show: 127 } as const;

export interface GpsQuality {
  /** MAVLink's GPS_FIX_TYPE. */
  fix: number;
  satellites: number;
  hdop: number;
  vdop: number;
  /** 0 without a fix. */
  horizontalAccuracyM: number;
  verticalAccuracyM: number;
}

export interface StatusText {
  severity: number;
  /** At most 50 bytes. */
  text: string;
}

/** All that an ArduCopter show drone says about itself at one moment. */
export interface DroneReport {
  bootMs: number;
  bootCount: number;
  isArmed: boolean;
  mode: number;
  systemState: number;
  /** Bits of `SENSORS`. */
  failedSensors: number;
  batteryPercent: number;
  batteryVoltageV: number;

  latitude: number;
  longitude: number;
  /** Above mean sea level. */
  altitudeM: number;
  aboveHomeM: number;
  northMps: number;
  eastMps: number;
  upMps: number;
  /** From 0 to 360, clockwise from north. */
  headingDeg: number;
  gps: GpsQuality;
  /** RTK correction messages received in the last 5 s. */
  corrections: number;

  stage: number;
  authorisation: number;
  /** Since 1970. NaN without a start time, as is `showClockS`. */
  startUnixMs: number;
  showClockS: number;
  hasShow: boolean;
  /** Both the show's origin and its orientation. */
  hasOrigin: boolean;
  hasGeofence: boolean;
  isFenceBreached: boolean;
  /** Away from its take-off point while it waits, or from its planned position while it performs. */
  isOffPosition: boolean;
  /** 0xRRGGBB. */
  color: number;
}
