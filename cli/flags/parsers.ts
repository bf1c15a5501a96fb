import { type Command, InvalidArgumentError, Option } from "commander";

export const MAX_PORT = 65_535;

/** A flag that is also an environment variable: `--udp-port` is `SWARMSTAGE_UDP_PORT`. */
export function flag<Value>(
  flags: string,
  help: string,
  parse?: (text: string, previous: Value) => Value,
  defaultValue?: Value,
): Option {
  const option = new Option(flags, help).default(defaultValue);
  return (parse ? option.argParser(parse) : option).env(envNameOf(option.name()));
}

/** What was given for a flag, which is named as it was declared: `--first-id <id>`. */
export function valueOfFlag(command: Command, flags: string): ReturnType<Command["getOptionValue"]> {
  return command.getOptionValue(new Option(flags).attributeName());
}

export function envNameOf(flagName: string): string {
  return `SWARMSTAGE_${flagName.toUpperCase().replaceAll("-", "_")}`;
}

export function numberIn(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = text.trim() === "" ? Number.NaN : Number(text);
    if (!(value >= min && value <= max)) throw new InvalidArgumentError(`Give a number from ${min} to ${max}.`);
    return value;
  };
}

export function integerIn(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = /^\s*-?\d+\s*$/.test(text) ? Number(text) : Number.NaN;
    if (!(value >= min && value <= max)) throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
    return value;
  };
}

export function matching(pattern: RegExp, remedy: string): (text: string) => string {
  return (text) => {
    if (!pattern.test(text)) throw new InvalidArgumentError(remedy);
    return text;
  };
}

/** For a flag that may be repeated, or hold a list with commas. */
export function addToList(text: string, list: string[] = []): string[] {
  return [...list, ...text.split(",").map((item) => item.trim())].filter(Boolean);
}
