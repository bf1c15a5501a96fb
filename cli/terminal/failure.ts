import { runtimeMessages } from "#contract/messages/runtime.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { UserError } from "#core/errors/user-error.ts";
import { isOutOfMemory } from "#runtime/threads/memory-limit.ts";
import { withFlagNames } from "../flags/option-flags.ts";
import { plain } from "./text.ts";

export function warningLine(warning: CodedMessage): string {
  return `warning: ${plain(withFlagNames(warning))}`;
}

/** One line for an error that the user can correct. Unset for any other, which is a bug. */
export function describeFailure(error: unknown): string | undefined {
  if (isOutOfMemory(error)) return `error: The file is too large. ${runtimeMessages.outOfMemory().detail}`;
  if (error instanceof UserError) return `error: ${plain(error.message)}`;
  return error instanceof RequestFailure ? `error: ${plain(withFlagNames(error.reason))}` : undefined;
}
