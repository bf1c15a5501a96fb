import { RequestFailure } from "#core/errors/request-failure.ts";
import { UserError } from "#core/errors/user-error.ts";
import { isOutOfMemory, OUT_OF_MEMORY } from "#runtime/threads/memory-limit.ts";
import { withFlagNames } from "../flags/import-flags.ts";
import { plain } from "./text.ts";

/** One line for what the user can put right. Unset for anything else. */
export function describeFailure(error: unknown): string | undefined {
  if (isOutOfMemory(error)) return `error: The file is too large. ${OUT_OF_MEMORY}`;
  if (error instanceof UserError) return `error: ${plain(error.message)}`;
  return error instanceof RequestFailure ? `error: ${plain(withFlagNames(error.message))}` : undefined;
}
