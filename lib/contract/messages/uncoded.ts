// TEMPORARY: delete this file once every warning has a code.
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { generalMessages } from "./general.ts";

export type MaybeCoded = CodedMessage | string;

export function asCoded(warning: MaybeCoded): CodedMessage {
  return typeof warning === "string" ? generalMessages.text({ text: warning }) : warning;
}
