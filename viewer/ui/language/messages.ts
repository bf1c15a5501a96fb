// The server's coded messages in the present language. Call these while rendering.
import { signal } from "@preact/signals";
import { ApiError } from "#client/index.ts";
import type { Problem } from "#contract/api/status-schemas.ts";
import { controlMessages } from "#contract/messages/control.ts";
import { describerOf } from "#contract/messages/describer.ts";
import { gatewayMessages, permissionMessages } from "#contract/messages/gateway.ts";
import { generalMessages } from "#contract/messages/general.ts";
import { runtimeMessages } from "#contract/messages/runtime.ts";
import { validationMessages } from "#contract/messages/validation.ts";
import { wordProblem } from "#contract/problems/word-problem.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { commonStrings } from "./common-strings.ts";
import { language } from "./strings.ts";

/** At first it has only what signing in may meet. */
const describer = signal(
  describerOf([
    controlMessages,
    gatewayMessages,
    generalMessages,
    permissionMessages,
    runtimeMessages,
    validationMessages,
  ]),
);

/** Adds the other messages, which the first picture does not wait for. Without them, those are in English. */
export async function loadAllMessages(): Promise<void> {
  const catalog = await import("#contract/messages/catalog.ts").catch(() => undefined);
  if (catalog)
    describer.value = {
      ...describer.peek(),
      describeMessage: catalog.describeMessage,
      describeWording: catalog.describeWording,
    };
}

export function messageText(message: CodedMessage): string {
  return describer.value.describeMessage(message, language.value);
}

export function problemText(problem: Problem): string {
  return wordProblem(problem, language.value, describer.value);
}

/** Why a request failed. Only a refusal has a reason that the crew can use; a browser's or a library's text is not shown. */
export function errorText(error: unknown): string {
  return error instanceof ApiError ? messageText(error.details) : commonStrings().unanswered;
}
