// The telemetry table: what real aircraft report besides position, attitude and colour, a row for each value.
// Ingest, state, the API, the console and recordings carry whatever it lists.

/** In a column of bytes, a value that has not been reported. */
export const UNKNOWN_BYTE = 255;

export type TelemetryArray = Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array | Float32Array;

export interface Label {
  en: string;
  zh: string;
}

export interface TelemetryField {
  /** Recordings hold a column under its row's name. So a released row keeps its name, type and unit for good. */
  type: {
    readonly BYTES_PER_ELEMENT: number;
    new (length: number): TelemetryArray;
    new (buffer: ArrayBufferLike, byteOffset: number, length: number): TelemetryArray;
  };
  /** The stored value that means "not reported": NaN for a float. It is null in the API, and a dash in the console. */
  unknown: number;
  unit?: string;
  /** For an enum or a flag: what the API says for each stored value, from 0. An enum's further values are "unknown". */
  values?: readonly string[] | readonly [false, true];
  /** Its object and key in the API's drone. The object is null while all its values are unknown. */
  api?: readonly [group: string, key: string];
  /** The API's object is null without it. */
  isRequired?: true;
  /** Lists it in the Inspector, which reads the API. */
  label?: Label;
  /** Gives it a column in the fleet table. Only such fields are streamed to every station. */
  heading?: Label;
  /** An enum's `values`, as the console words them. */
  valueLabels?: Record<string, Label>;
  /** A `Roster` field of its own, in which it travels in place of `Roster.telemetry`. New rows need none. */
  rosterField?: "batteryPercents" | "gpsFixes" | "armed";
}

export const TELEMETRY = {
  batteryPercent: {
    type: Uint8Array,
    unknown: UNKNOWN_BYTE,
    unit: "%",
    api: ["battery", "percent"],
    label: { en: "Battery", zh: "电量" },
    heading: { en: "Battery", zh: "电量" },
    rosterField: "batteryPercents",
  },
  batteryVoltageV: {
    type: Float32Array,
    unknown: Number.NaN,
    unit: "V",
    api: ["battery", "voltageV"],
    label: { en: "Voltage", zh: "电压" },
  },
  /** MAVLink's GPS_FIX_TYPE. 0 is an aircraft without a receiver. */
  gpsFix: {
    type: Uint8Array,
    unknown: UNKNOWN_BYTE,
    values: ["none", "none", "2d", "3d", "dgps", "rtkFloat", "rtkFixed", "static", "ppp"],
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
    api: ["gpsFix", "satellites"],
    label: { en: "Satellites", zh: "卫星数" },
  },
  /** One standard deviation. A parser gives one sample with each of `gpsFix`, since it holds only for that fix type. */
  verticalAccuracyM: { type: Float32Array, unknown: Number.NaN, unit: "m" },
  armed: { type: Uint8Array, unknown: UNKNOWN_BYTE, values: [false, true], rosterField: "armed" },
  /** Whole seconds since the show's start, negative before it. Unknown outside a show, or without a start time. */
  showClockS: { type: Int16Array, unknown: -32_768, unit: "s" },
} as const satisfies Record<string, TelemetryField>;

export type TelemetryName = keyof typeof TELEMETRY;

export type NamedField = TelemetryField & { name: TelemetryName };

/** The table's rows, in its order. */
export const TELEMETRY_FIELDS: readonly NamedField[] = Object.entries(TELEMETRY).map(([name, field]) => ({
  ...field,
  name: name as TelemetryName,
}));

/** Those that the fleet table shows. */
export const FLEET_TABLE_FIELDS = TELEMETRY_FIELDS.filter(({ heading }) => heading);

/** Unset for a column from a newer version. */
export function fieldNamed(name: string): NamedField | undefined {
  return TELEMETRY_FIELDS.find((field) => field.name === name);
}

/** A stored value, or NaN if it is unknown or its column is missing. */
export function knownValue({ unknown }: TelemetryField, stored: number | undefined): number {
  return stored === undefined || stored === unknown ? Number.NaN : stored;
}
