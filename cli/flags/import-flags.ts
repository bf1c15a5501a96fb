import { type Command, InvalidArgumentError, Option } from "commander";
import type { z } from "zod";
import { type ImportOptions, importOptions } from "#contract/api/import-schemas.ts";
import { detailWithOptionNames } from "#contract/messages/catalog.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { valueOfFlag } from "./parsers.ts";

type Choices = Omit<ImportOptions, "filename">;

const FLAGS: Record<keyof Choices, string> = {
  firstId: "--first-id <id>",
  frameRateHz: "--frame-rate <hz>",
  vvizFrames: "--vviz-frames <delay|hold>",
  timeUnit: "--time-unit <ms|s>",
  lengthUnit: "--length-unit <m|cm>",
  encoding: "--encoding <name>",
};
const KEYS = Object.keys(FLAGS) as Array<keyof Choices>;

/** A flag that takes what one of the API's query parameters does. */
export function queryFlag(flags: string, parameter: z.ZodType): Option {
  const help = (parameter.description ?? "").replace(/^\p{Lu}(?=\p{Ll})/u, (first) => first.toLowerCase());
  return new Option(flags, help).argParser((text) => {
    const { data, error } = parameter.safeParse(text);
    if (error) throw new InvalidArgumentError(`${error.issues[0].message}.`);
    return data;
  });
}

export function addImportFlags(command: Command): Command {
  for (const key of KEYS) command.addOption(queryFlag(FLAGS[key], importOptions.shape[key]));
  return command;
}

export function importOptionsOf(command: Command): Choices {
  return Object.fromEntries(KEYS.map((key) => [key, valueOfFlag(command, FLAGS[key])]));
}

/** Without their dashes. */
export const IMPORT_FLAG_NAMES = KEYS.map((key) => new Option(FLAGS[key]).name());

/** A message's `detail` names options as the API does. This names their flags instead. */
export function withFlagNames(message: CodedMessage, flags: Record<string, string> = FLAGS): string {
  const names = Object.entries(flags).map(([option, flag]) => [option, flag.split(" ")[0]]);
  return detailWithOptionNames(message, Object.fromEntries(names));
}
