// The telemetry table: what real aircraft report besides position, attitude and colour, a row for each value.
// Ingest, state, the API, the console and recordings carry whatever it lists.
import { FLAG, type TelemetryField, UNKNOWN_BYTE } from "./field.ts";
import { FLIGHT_FIELDS } from "./flight-fields.ts";
import { SENSOR_FIELDS } from "./sensor-fields.ts";
import { SHOW_FIELDS } from "./show-fields.ts";

export { type TelemetryArray, type TelemetryField, UNKNOWN_BYTE } from "./field.ts";

export const TELEMETRY = {
  batteryPercent: {
    type: Uint8Array,
    unknown: UNKNOWN_BYTE,
    unit: "%",
    isTimed: true,
    isExpected: true,
    api: ["battery", "percent"],
    label: { en: "Battery", zh: "电量" },
    heading: { en: "Battery", zh: "电量" },
    rosterField: "batteryPercents",
  },
  batteryVoltageV: {
    type: Float32Array,
    unknown: Number.NaN,
    unit: "V",
    isTimed: true,
    isExpected: true,
    noise: 0.05,
    api: ["battery", "voltageV"],
    label: { en: "Voltage", zh: "电压" },
  },
  /** MAVLink's GPS_FIX_TYPE. 0 is an aircraft without a receiver. */
  gpsFix: {
    type: Uint8Array,
    unknown: UNKNOWN_BYTE,
    values: ["none", "none", "2d", "3d", "dgps", "rtkFloat", "rtkFixed", "static", "ppp"],
    isTimed: true,
    isExpected: true,
    api: ["gpsFix", "type"],
    isRequired: true,
    label: { en: "GPS fix", zh: "定位状态" },
    heading: { en: "GPS fix", zh: "定位" },
    valueLabels: {
      none: { en: "No fix", zh: "未定位" },
      "2d": { en: "2D", zh: "2D" },
      "3d": { en: "3D", zh: "3D" },
      dgps: { en: "DGPS", zh: "DGPS" },
      rtkFloat: { en: "RTK float", zh: "RTK 浮点" },
      rtkFixed: { en: "RTK fixed", zh: "RTK 固定" },
      static: { en: "Static", zh: "静态" },
      ppp: { en: "PPP", zh: "PPP" },
    },
    rosterField: "gpsFixes",
  },
  satellites: {
    type: Uint8Array,
    unknown: UNKNOWN_BYTE,
    isExpected: true,
    api: ["gpsFix", "satellites"],
    label: { en: "Satellites", zh: "卫星数" },
  },
  /** One standard deviation. A parser gives one sample with each of `gpsFix`, since it holds only for that fix type. */
  verticalAccuracyM: {
    type: Float32Array,
    unknown: Number.NaN,
    unit: "m",
    noise: 0.05,
    api: ["navigation", "verticalAccuracyM"],
  },
  /** Its time is that of the heartbeat. */
  armed: {
    ...FLAG,
    isTimed: true,
    api: ["flight", "armed"],
    label: { en: "Armed", zh: "已解锁" },
    rosterField: "armed",
  },
  /** Whole seconds since the show's start, negative before it. Unknown outside a show, or without a start time. */
  showClockS: { type: Int16Array, unknown: -32_768, unit: "s", api: ["show", "clockS"] },
  ...FLIGHT_FIELDS,
  ...SHOW_FIELDS,
  ...SENSOR_FIELDS,
} as const satisfies Record<string, TelemetryField>;

export type TelemetryName = keyof typeof TELEMETRY;

export type TimedName = {
  [Name in TelemetryName]: (typeof TELEMETRY)[Name] extends { isTimed: true } ? Name : never;
}[TelemetryName];

export type NamedField = TelemetryField & { name: TelemetryName };

/** The table's rows, in its order. */
export const TELEMETRY_FIELDS: readonly NamedField[] = Object.entries(TELEMETRY).map(([name, field]) => ({
  ...field,
  name: name as TelemetryName,
}));

/** Those that the fleet table shows. */
export const FLEET_TABLE_FIELDS = TELEMETRY_FIELDS.filter(({ heading }) => heading);

const FIELDS_BY_NAME = new Map<string, NamedField>(TELEMETRY_FIELDS.map((field) => [field.name, field]));

/** Unset for a column from a newer version. */
export function fieldNamed(name: string): NamedField | undefined {
  return FIELDS_BY_NAME.get(name);
}

/** A stored value, or NaN if it is unknown or its column is missing. */
export function knownValue({ unknown }: TelemetryField, stored: number | undefined): number {
  return stored === undefined || stored === unknown ? Number.NaN : stored;
}

/** An enum, a flag or a set. A recording has its every change, however brief. */
export function isState({ values, members, noise }: TelemetryField): boolean {
  return Boolean(values ?? members) && noise === undefined;
}
