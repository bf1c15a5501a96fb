import type { CodedMessage } from "#core/errors/coded-message.ts";
import type { Note } from "#proto";
import { generalMessages } from "./general.ts";

/** A `CodedMessage` is sent as it is. What another program sends may have no code. */
export function messageFromWire({ code, params = {}, detail }: Pick<Note, "code" | "params" | "detail">): CodedMessage {
  return code ? { code, params: params as CodedMessage["params"], detail } : generalMessages.text({ text: detail });
}
