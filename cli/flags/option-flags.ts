import { type Command, InvalidArgumentError, Option } from "commander";
import type { z } from "zod";
import { type ImportOptions, importOptions } from "#contract/api/import-schemas.ts";
import { detailWithOptionNames } from "#contract/messages/catalog.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { valueOfFlag } from "./parsers.ts";

/** The flag for each of the API's options. */
const IMPORT_FLAGS: Record<Exclude<keyof ImportOptions, "filename">, string> = {
  firstId: "--first-id <id>",
  frameRateHz: "--frame-rate <hz>",
  vvizFrames: "--vviz-frames <delay|hold>",
  timeUnit: "--time-unit <ms|s>",
  lengthUnit: "--length-unit <m|cm>",
  encoding: "--encoding <name>",
};
export const ROUTE_FLAGS = {
  speedMps: "--speed <m/s>",
  anchor: "--anchor <lat,lon[,m]>",
  track: "--track <n>",
  encoding: IMPORT_FLAGS.encoding,
  denoise: "--denoise <none|average|kalman>",
  toleranceM: "--simplify <m>",
  maxClimbMps: "--max-climb <m/s>",
  maxTurnDegPerS: "--max-turn <deg/s>",
  aboveTerrainM: "--above-terrain <m>",
};
/** Without their dashes. */
export const IMPORT_FLAG_NAMES = Object.values(IMPORT_FLAGS).map((flags) => new Option(flags).name());

/** Adds flags that take what the API's query parameters of those names do. */
export function addQueryFlags<Key extends string>(
  command: Command,
  table: Record<Key, string>,
  parameters: Record<NoInfer<Key>, z.ZodType>,
): Command {
  for (const key in table) {
    const help = (parameters[key].description ?? "").replace(/^\p{Lu}(?=\p{Ll})/u, (first) => first.toLowerCase());
    command.option(table[key], help, (text) => {
      const { data, error } = parameters[key].safeParse(text);
      if (error) throw new InvalidArgumentError(`${error.issues[0].message}.`);
      return data;
    });
  }
  return command;
}

/** What was given for a table's flags, by its keys. */
export function valuesOf(command: Command, table: Record<string, string>) {
  return Object.fromEntries(Object.entries(table).map(([key, flags]) => [key, valueOfFlag(command, flags)]));
}

export function addImportFlags(command: Command): Command {
  return addQueryFlags(command, IMPORT_FLAGS, importOptions.shape);
}

export function importOptionsOf(command: Command): ImportOptions {
  return valuesOf(command, IMPORT_FLAGS);
}

/** A message's `detail` names options as the API does. This names their flags instead. */
export function withFlagNames(message: CodedMessage): string {
  const names = Object.entries({ ...IMPORT_FLAGS, ...ROUTE_FLAGS }).map(([key, flags]) => [key, flags.split(" ")[0]]);
  return detailWithOptionNames(message, Object.fromEntries(names));
}
