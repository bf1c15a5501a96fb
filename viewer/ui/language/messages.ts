// The server's coded messages in the present language. Call these while rendering.
import { signal } from "@preact/signals";
import { ApiError } from "#client/index.ts";
import type { Problem } from "#contract/api/status-schemas.ts";
import { controlMessages } from "#contract/messages/control.ts";
import { type Describer, describerOf } from "#contract/messages/describer.ts";
import { gatewayMessages, permissionMessages } from "#contract/messages/gateway.ts";
import { generalMessages } from "#contract/messages/general.ts";
import { runtimeMessages } from "#contract/messages/runtime.ts";
import { validationMessages } from "#contract/messages/validation.ts";
import { wordProblem } from "#contract/problems/word-problem.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { commonStrings } from "./common-strings.ts";
import { language } from "./strings.ts";

/** What signing in may meet. */
const FIRST_TABLES = [
  controlMessages,
  gatewayMessages,
  generalMessages,
  permissionMessages,
  runtimeMessages,
  validationMessages,
];

/** A message is never held back for its table. In Chinese, its English is given with the reason for that. */
function firstDescriber(why: string): Describer {
  return describerOf(FIRST_TABLES, (detail, language) => (language === "zh" ? `${detail}（${why}）` : detail));
}

const describer = signal(firstDescriber("中文说明正在加载"));

/** Adds the other messages, which the first picture does not wait for. A browser will not try a failed import again. */
export async function loadAllMessages(
  catalog: Promise<Describer> = import("#contract/messages/catalog.ts"),
): Promise<void> {
  describer.value = await catalog.catch(() => firstDescriber("中文说明未能加载，请重新加载页面"));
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
