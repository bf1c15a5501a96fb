import type { CodedMessage } from "#core/errors/coded-message.ts";
import { SHOW_LIMITS } from "../limits/show-limits.ts";
import { generalMessages } from "../messages/general.ts";

const NAME_CUT = generalMessages.nameCut({ most: SHOW_LIMITS.nameLength });

/** Trimmed, and cut to the longest name between two characters, which `warn` is told. Unset if nothing is left. */
export function fittedName(name: string | undefined, warn?: (warning: CodedMessage) => void): string | undefined {
  const whole = name?.trim() ?? "";
  if (whole.length > SHOW_LIMITS.nameLength) warn?.(NAME_CUT);
  return whole.slice(0, SHOW_LIMITS.nameLength).replace(/[\ud800-\udbff]$/, "") || undefined;
}
