import { messageOf } from "#core/errors/caught.ts";
import type { CodedMessage, MessageParam } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { defineMessages } from "./define-messages.ts";

export const generalMessages = defineMessages({
  /** A sentence that came without a code: from another maker's backend, or stored with a released show. */
  text: { en: "{text}", zh: "{text}" },
  nestedTooDeeply: {
    en: "An object is nested more than {most} levels deep. Give a flatter one.",
    zh: "对象的嵌套超过 {most} 层。请减少层数。",
  },
  /** An error of the program or of a library, whose own text is for the API and the log. */
  unexpectedError: {
    en: "Something unexpected went wrong. The log has the cause.",
    zh: "发生了意外错误，原因见日志。",
    api: "{cause}",
  },
  /** The client's, for an error that is no problem details, such as a proxy's. */
  notAGateway: {
    en: "The answer did not come from Swarmstage. Check that it is running, and any proxy in front of it.",
    zh: "该响应并非来自 Swarmstage。请确认它正在运行，并检查其前面的代理。",
  },
  nameCut: {
    en: "Names of more than {most} characters were cut short.",
    zh: "超过 {most} 个字符的名称已被截短。",
  },
  fileLine: { en: "{file}, line {line}", zh: "{file:file} 第 {line} 行" },
  andMore: {
    en: "{first} and {count:grouped} more",
    zh: "{first}（另有 {count:grouped} 个）",
    api: "{first} and {count} more",
  },
});

/** What a `catch` got, as a message to pass on. */
export function caughtMessage(error: unknown): CodedMessage {
  return error instanceof RequestFailure ? error.reason : generalMessages.unexpectedError({ cause: messageOf(error) });
}

/** A parameter that lists the first few items, and says how many more there are. */
export function someOf(items: ReadonlyArray<string | number>, most = 10): MessageParam {
  const first = items.slice(0, most);
  return items.length > most ? generalMessages.andMore({ first, count: items.length - most }) : first;
}
