import { quote } from "#contract/api/validation-issues.ts";
import { csvMessages } from "#contract/messages/csv-import.ts";
import { droneIdIn } from "#formats/export/drone-id-marks.ts";
import type { ShowBuilder } from "../show-builder/show-format.ts";
import type { Column, Layout } from "./layout.ts";

const DEFAULTS = { timeUnit: "ms", lengthUnit: "m", frameRateHz: 24 } as const;
const ASSUMED = {
  timeUnit: csvMessages.csvTimeUnitAssumed,
  lengthUnit: csvMessages.csvLengthUnitAssumed,
  frameRateHz: csvMessages.csvFrameRateAssumed,
};
const PER_SECOND = { ms: 1000, s: 1 };
const CENTIMETRES = { m: 100, cm: 1, mm: 0.1 };

/** What turns a table's numbers into show time and the stage's axes. */
export interface Scales {
  ticksPerS: number;
  isTimeUnitAssumed: boolean;
  /** For each of the layout's position columns. */
  cmPerUnit: number[];
  /** Those in ms, cm or mm, whose values are often in the thousands. */
  fineColumns: Column[];
}

/** A unit comes from the header, else from the options, else it is Skybrush's. Each assumption gives a warning. */
export function scalesOf(layout: Layout, builder: Pick<ShowBuilder, "options" | "warn">): Scales {
  const choose = <Key extends keyof typeof DEFAULTS>(option: Key) => {
    const given = builder.options[option];
    if (given === undefined) builder.warn(ASSUMED[option]({ assumed: DEFAULTS[option] }));
    return given ?? DEFAULTS[option];
  };
  const { time, position, color, drone, name, headings } = layout;
  if (!layout.hasHeader) builder.warn(csvMessages.csvColumnsAssumed({ columns: headings }));
  const used = [time, ...position, ...color, drone, name].map((column) => column?.index);
  const unused = headings.filter(
    (heading, index) => heading !== "" && droneIdIn(heading) === undefined && !used.includes(index),
  );
  if (unused.length > 0) builder.warn(csvMessages.csvColumnsUnused({ columns: quote(unused.join(", ")) }));

  const ticksPerS = layout.isByFrame
    ? choose("frameRateHz")
    : PER_SECOND[time.unit === "s" || time.unit === "ms" ? time.unit : choose("timeUnit")];
  const stated = new Set(position.flatMap(({ unit }) => unit ?? []));
  const [shared] = stated.size === 1 && builder.options.lengthUnit === undefined ? stated : [];
  const cmPerUnit = position.map(
    ({ unit = shared }) => CENTIMETRES[unit === "m" || unit === "cm" || unit === "mm" ? unit : choose("lengthUnit")],
  );
  const fineColumns = position.filter((_, axis) => cmPerUnit[axis] < CENTIMETRES.m);
  if (ticksPerS === PER_SECOND.ms) fineColumns.unshift(time);
  if (!layout.isEastward) cmPerUnit[1] *= -1;
  const isTimeUnitAssumed = !layout.isByFrame && !time.unit && !builder.options.timeUnit;
  return { ticksPerS, isTimeUnitAssumed, cmPerUnit, fineColumns };
}
