// The server's coded messages in the present language. Call these while rendering.
import { ApiError } from "#client/index.ts";
import { describeMessage } from "#contract/messages/catalog.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { commonStrings } from "./common-strings.ts";
import { language } from "./strings.ts";

export function messageText(message: CodedMessage): string {
  return describeMessage(message, language.value);
}

/** Why a request failed. Only a refusal has a reason that the crew can use; a browser's or a library's text is not shown. */
export function errorText(error: unknown): string {
  return error instanceof ApiError ? messageText(error.details) : commonStrings().unanswered;
}
