// What a row of the telemetry table holds, and the kinds of row that recur.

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
  /** For a set: the word for each bit, from the lowest. The API lists those that are set. The top bit stays unused. */
  members?: readonly string[];
  /** State notes when each aircraft last gave it a known value. One such row dates all those of its message. */
  isTimed?: true;
  /**
   * How far it wanders by itself. The recording of a large fleet is no further than this from what was reported. An enum
   * that never rests has 0, so that it is sampled like a number.
   */
  noise?: number;
  /** Its object and key in the API's drone. The object is null while all its values are unknown. */
  api?: readonly [group: string, key: string];
  /** The API's object is null without it. */
  isRequired?: true;
  /** Lists it in the Inspector, which reads the API. */
  label?: Label;
  /** Every aircraft should report it, so the Inspector lists it even while it is unknown. */
  isExpected?: true;
  /** Gives it a column in the fleet table. Only such fields are in rosters, and streamed to every station. */
  heading?: Label;
  /** An enum's `values`, as the console words them. */
  valueLabels?: Record<string, Label>;
  /** A `Roster` field of its own, in which it travels in place of `Roster.telemetry`. New rows need none. */
  rosterField?: "batteryPercents" | "gpsFixes" | "armed";
}

export const BYTE = { type: Uint8Array, unknown: UNKNOWN_BYTE } as const;
export const FLAG = { ...BYTE, values: [false, true] } as const;
export const UINT32 = { type: Uint32Array, unknown: 0xffff_ffff } as const;
export const FLOAT = { type: Float32Array, unknown: Number.NaN } as const;

/** An enum, from its words and their labels. The stored value is a word's place, so new words go last. */
export function enumOf<Word extends string>(labels: Record<Word, readonly [en: string, zh: string]>) {
  const values = Object.keys(labels) as readonly string[] as readonly Word[];
  const valueLabels = Object.fromEntries(values.map((word) => [word, { en: labels[word][0], zh: labels[word][1] }]));
  return { ...BYTE, values, valueLabels };
}

/** The stored value of each word of an enum: `codesOf(TELEMETRY.showStage).waiting` is 2. */
export function codesOf<Word extends string>({ values }: { values: readonly Word[] }): Record<Word, number> {
  return Object.fromEntries(values.map((word, code) => [word, code])) as Record<Word, number>;
}

/** The mask of each member of a set: `bitsOf(TELEMETRY.sensorFaults).compass` is 4. */
export function bitsOf<Word extends string>({ members }: { members: readonly Word[] }): Record<Word, number> {
  return Object.fromEntries(members.map((word, bit) => [word, 1 << bit])) as Record<Word, number>;
}
