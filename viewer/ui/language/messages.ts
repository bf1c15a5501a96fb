// The server's coded messages in the present language. Call these while rendering.
import { signal } from "@preact/signals";
import { ApiError } from "#client/index.ts";
import { stageDescriber } from "#contract/messages/stage-catalog.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { commonStrings } from "./common-strings.ts";
import { language } from "./strings.ts";

const describe = signal(stageDescriber.describeMessage);

/** Adds the messages of imports and reviews, which the first picture does not wait for. Without them, those are in English. */
export async function loadAllMessages(): Promise<void> {
  const catalog = await import("#contract/messages/catalog.ts").catch(() => undefined);
  if (catalog) describe.value = catalog.describeMessage;
}

export function messageText(message: CodedMessage): string {
  return describe.value(message, language.value);
}

/** Why a request failed. Only a refusal has a reason that the crew can use; a browser's or a library's text is not shown. */
export function errorText(error: unknown): string {
  return error instanceof ApiError ? messageText(error.details) : commonStrings().unanswered;
}
