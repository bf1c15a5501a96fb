// Converts each field of `/config` between its value and editable text.
import type { Config, ConfigChange } from "#client/index.ts";
import { DEFAULT_THRESHOLDS, type HealthThresholds, LEAST_FIXES } from "#contract/health/thresholds.ts";
import { HEIGHT_REFERENCES, LOCAL_AXES } from "#contract/limits/api-enums.ts";
import { SKYBRUSH_PORT } from "#contract/limits/skybrush-limits.ts";
import { numberFromText, tidy } from "#ui/language/quantities.ts";

/** Each of health's thresholds is a field of its own. */
type Settings = Omit<Config, "health"> & HealthThresholds;
export type FieldName = keyof Settings;
export type ThresholdName = keyof HealthThresholds;
export const THRESHOLD_NAMES = Object.keys(DEFAULT_THRESHOLDS) as ThresholdName[];
/** A field as typed: rows of cells. All but lists have one row. */
export type Cells = string[][];
export type Edits = Partial<Record<FieldName, Cells>>;

export interface Field<Value> {
  control: "text" | "switch" | "choice" | "list";
  choices?: readonly string[];
  cellsOf(value: Value): Cells;
  /** Throws `NotANumber`. The gateway checks ranges. */
  valueOf(cells: Cells): Value;
  /** The column of a list whose text is not shown. */
  secretColumn?: number;
}

export class NotANumber extends Error {
  override readonly name = "NotANumber";
  readonly text: string;

  constructor(text: string) {
    super(`"${text}" is not a number.`);
    this.text = text;
  }
}

function numberIn(cell: string): number {
  const value = numberFromText(cell);
  if (Number.isNaN(value)) throw new NotANumber(cell);
  return value;
}

const number: Field<number> = {
  control: "text",
  cellsOf: (value) => [[`${value}`]],
  valueOf: ([[cell]]) => numberIn(cell),
};
/** Blank is off. */
const portOrOff: Field<number | null> = {
  control: "text",
  cellsOf: (port) => [[`${port ?? ""}`]],
  valueOf: ([[cell]]) => (cell.trim() ? numberIn(cell) : null),
};
const text: Field<string> = { control: "text", cellsOf: (value) => [[value]], valueOf: ([[cell]]) => cell.trim() };
const onOrOff: Field<boolean> = {
  control: "switch",
  cellsOf: (isOn) => [[`${isOn}`]],
  valueOf: ([[cell]]) => cell === "true",
};

function choice<const Word extends string>(choices: readonly Word[]): Field<Word> {
  // The cell is a menu of these values.
  return { control: "choice", choices, cellsOf: (word) => [[word]], valueOf: ([[cell]]) => cell as Word };
}

/** Blank rows are ignored. */
function list<Item>(rowOf: (item: Item) => string[], itemOf: (row: string[]) => Item): Field<Item[]> {
  return {
    control: "list",
    cellsOf: (items) => items.map(rowOf),
    valueOf: (rows) => rows.filter((row) => row.some((cell) => cell.trim())).map(itemOf),
  };
}

const addresses = list<string>(
  (address) => [address],
  ([address]) => address.trim(),
);

/** Stands in for a stored password, which the API never gives back. */
const KEPT_PASSWORD = "••••••••";

const servers = list<Config["skybrushServers"][number]>(
  ({ host, port, idOffset, user = "", hasPassword }) => [
    host,
    `${port}`,
    `${idOffset}`,
    user,
    hasPassword ? KEPT_PASSWORD : "",
  ],
  ([host, port, idOffset, user, typed]) => ({
    host: host.trim(),
    port: port.trim() ? numberIn(port) : SKYBRUSH_PORT,
    idOffset: numberIn(idOffset.trim() || "0"),
    ...(user.trim() && { user: user.trim() }),
    ...(typed === KEPT_PASSWORD ? { hasPassword: true } : { password: typed.replaceAll("•", "") }),
  }),
);

export function isThreshold(name: FieldName): name is ThresholdName {
  return name in DEFAULT_THRESHOLDS;
}

const numbers = Object.fromEntries(THRESHOLD_NAMES.map((name) => [name, number])) as Record<
  ThresholdName,
  Field<number>
>;

export const FIELDS: { [Name in FieldName]: Field<Settings[Name]> } = {
  ...numbers,
  leastFix: choice(LEAST_FIXES),
  enableInput: onOrOff,
  udpPort: number,
  udpBind: { ...text, control: "choice" },
  allowedSenders: addresses,
  aircraftSenders: addresses,
  mavlinkVersion: choice(["v2", "v1", "none"]),
  mavlinkPorts: list(
    ({ port, idOffset }) => [`${port}`, `${idOffset}`],
    ([port, idOffset]) => ({ port: numberIn(port), idOffset: numberIn(idOffset.trim() || "0") }),
  ),
  skybrushServers: { ...servers, secretColumn: 4 },
  universeZero: choice(["auto", "global", "channel"]),
  dmxArtnetPort: portOrOff,
  dmxSacnPort: portOrOff,
  dmxArtnetOffset: number,
  dmxArtnetMerge: choice(["htp", "ltp"]),
  dmxSacnPreview: onOrOff,
  enableOutput: onOrOff,
  outputs: list(
    ({ host, port }) => [host, `${port}`],
    ([host, port]) => ({ host: host.trim(), port: numberIn(port) }),
  ),
  heartbeatTimeoutS: number,
  smoothing: number,
  expectedIds: text,
  flightRecorder: onOrOff,
  heightReference: choice(HEIGHT_REFERENCES),
  localAxes: choice(LOCAL_AXES),
  localOriginCm: {
    control: "text",
    cellsOf: ({ x, y, z }) => [[x, y, z].map((lengthCm) => `${tidy(lengthCm / 100)}`)],
    valueOf([row]) {
      const [x, y, z] = row.map((metres) => tidy(numberIn(metres) * 100));
      return { x, y, z };
    },
  },
};

export function settingsIn({ health, ...others }: Config): Settings {
  return { ...others, ...health };
}

export function cellsOf<Name extends FieldName>(name: Name, config: Config): Cells {
  return FIELDS[name].cellsOf(settingsIn(config)[name]);
}

/** `earlier`, and this field too. */
export function changeOf(name: FieldName, cells: Cells, earlier: ConfigChange = {}): ConfigChange {
  const change = { [name]: FIELDS[name].valueOf(cells) };
  return { ...earlier, ...(isThreshold(name) ? { health: { ...earlier.health, ...change } } : change) };
}

export function namesIn(edits: Edits): FieldName[] {
  return Object.keys(edits) as FieldName[];
}

/**
 * The field that a refusal is about, given the refusal's `field`, such as `outputs[1].port`. A threshold need not have
 * been edited: another may have been moved past it.
 */
export function fieldAtFault(path: string | undefined, edited: FieldName[]): FieldName | undefined {
  const threshold = THRESHOLD_NAMES.find((name) => path === `health.${name}`);
  const named = threshold ?? edited.find((name) => name === path?.split(/[.[]/)[0]);
  return named ?? (edited.length === 1 ? edited[0] : undefined);
}
