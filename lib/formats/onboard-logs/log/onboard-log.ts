// What is read from one aircraft's own log. Times are milliseconds on the autopilot's clock, mostly since its boot.
import type { TelemetryArray, TelemetryName } from "#contract/telemetry/fields.ts";
import type { TextSeverity } from "#contract/telemetry/texts.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";

export type OnboardFormat = "dataflash" | "dataflashText" | "ulog";

/** Positions further apart than this have a gap between them, across which nothing is known. */
export const POSITION_GAP_MS = 5000;

/** Columns of one length, in the order of time. Old logs repeat a time. */
export type Series<Name extends string, Column = Float32Array> = { timeMs: Float64Array } & Record<Name, Column>;

/** `altitudeM` is above mean sea level. `aboveHomeM` is NaN where the log does not give it. */
export type Track = Series<"latitudeDeg" | "longitudeDeg" | "altitudeM" | "aboveHomeM", Float64Array>;

export interface LogMessage {
  timeMs: number;
  kind: "text" | "mode" | "error" | "event";
  /** ArduPilot logs none with its texts, which are `info` but for refusals to arm. */
  severity: TextSeverity;
  /** As the aircraft wrote it, or the English of `coded`. */
  text: string;
  coded?: CodedMessage;
}

/** The log keeps these as 32-bit floats, which moves the origin by up to about 0.7 m. */
export interface ShowPlacement {
  latitudeDeg: number;
  longitudeDeg: number;
  altitudeM: number | null;
  /** Of the show's x axis, clockwise from north. */
  bearingDeg: number | null;
}

/** All that was logged on one run of the autopilot's clock. It may hold several flights. */
export interface LogBoot {
  systemId: number | null;
  /** Such as `ArduCopter` or `PX4`. */
  vehicle: string | null;
  /** Such as `4.6.2`. */
  firmware: string | null;
  hardware: string | null;
  /** Add it to a time for Unix milliseconds. */
  utcOffsetMs: number | null;
  /** When the show clock passed 0. Of several shows, the last; `telemetry.showClockS` has them all. */
  showStartMs: number | null;
  showPlacement: ShowPlacement | null;
  /** The estimator's. In a log without them, the same object as `gpsPositions`. */
  positions: Track;
  /** The receiver's, while it had a 3D fix. */
  gpsPositions: Track;
  /** PX4's, from an origin of its own. It has them without GPS too. */
  localPositions: Series<"northM" | "eastM" | "upM">;
  /** Yaw is 0 to 360, clockwise from north. */
  attitudes: Series<"rollDeg" | "pitchDeg" | "yawDeg">;
  /** 0 to 255. Each holds until the next. */
  colors: Series<"red" | "green" | "blue", Uint8Array>;
  /** From the commanded position, while it performs. `verticalM` is positive when too high. */
  deviations: Series<"horizontalM" | "verticalM">;
  /** NaN where not measured. */
  batteryUse: Series<"currentA" | "usedMah">;
  /** Stored values, as the telemetry table has them. A repeated value is kept once a second. */
  telemetry: Partial<Record<TelemetryName, Series<"values", TelemetryArray>>>;
  messages: LogMessage[];
}

export interface OnboardLog {
  /** Null for a file that is no such log. */
  format: OnboardFormat | null;
  /** In the file's order. Nearly always one; none if nothing could be read, and then `notes` says why. */
  boots: LogBoot[];
  /** What was cut, damaged, skipped or missing. */
  notes: CodedMessage[];
}
