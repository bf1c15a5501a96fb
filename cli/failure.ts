import { RequestFailure } from "../lib/bus/failure.ts";
import { UserError } from "../lib/service/user-error.ts";
import { inFlagWords } from "./import-flags.ts";
import { plain } from "./terminal-text.ts";

/** One line for what the user can put right. Unset for anything else. */
export function describeFailure(error: unknown): string | undefined {
  if (error instanceof UserError) return `error: ${plain(error.message)}`;
  return error instanceof RequestFailure ? `error: ${plain(inFlagWords(error.message))}` : undefined;
}
