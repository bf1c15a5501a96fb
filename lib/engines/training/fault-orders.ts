import { parseIdRanges } from "#core/drones/id-ranges.ts";
import { UserError } from "#core/errors/user-error.ts";
import { FAULT_NAMES, type FaultName } from "./faults.ts";

export interface FaultTime {
  /** Counted from the show's start, or from when the order is given. */
  since: "start" | "now";
  seconds: number;
}

export interface FaultOrder {
  name: FaultName;
  /** Unset for the whole fleet. */
  ids?: Uint16Array | undefined;
  from?: FaultTime | undefined;
  until?: FaultTime | undefined;
}

const TIME_ADVICE = "Write a show time, like @45, @-20..60 or @..60, or seconds from now, like @+10..+30.";

/** Reads `NAME[:IDS][@FROM[..UNTIL]]`, such as `compass:3,10-12@45..60`. Throws a `UserError` with the remedy. */
export function parseFaultOrder(text: string): FaultOrder {
  const [, word, ids, times] = /^([^:@]*)(?::([^@]*))?(?:@(.*))?$/s.exec(text.normalize("NFKC")) ?? [];
  const name = FAULT_NAMES.find((known) => known === word.trim().toLowerCase());
  if (!name) {
    const choices = FAULT_NAMES.join(", ");
    throw new UserError(
      `There is no fault "${word.trim()}". Write it like compass:3,10-12@45, with one of ${choices}.`,
    );
  }
  return { name, ids: ids === undefined ? undefined : parseIds(ids), ...(times !== undefined && parseTimes(times)) };
}

function parseIds(text: string): Uint16Array {
  try {
    const ids = parseIdRanges(text);
    if (ids.length > 0) return ids;
  } catch (error) {
    throw error instanceof RangeError ? new UserError(`${error.message}.`) : error;
  }
  throw new UserError("No ids follow the colon. Write them like 1,5-9, or leave it out for the whole fleet.");
}

function parseTimes(text: string): Pick<FaultOrder, "from" | "until"> {
  const [from, until, ...more] = text.split("..").map((part) => parseTime(part.trim()));
  if (more.length > 0 || !(from || until)) throw new UserError(`"@${text}" is no time. ${TIME_ADVICE}`);
  if (from && until?.since === from.since && until.seconds <= from.seconds) {
    throw new UserError(`"@${text}" ends before it begins. Give the earlier time first.`);
  }
  return { from, until };
}

function parseTime(text: string): FaultTime | undefined {
  if (text === "") return undefined;
  if (!/^[+-]?\d+(\.\d+)?$/.test(text)) throw new UserError(`"${text}" is no time. ${TIME_ADVICE}`);
  return { since: text.startsWith("+") ? "now" : "start", seconds: Number(text) };
}
