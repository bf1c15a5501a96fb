import type { CodedMessage } from "#core/errors/coded-message.ts";
import { checkMessages } from "../messages/check.ts";
import { detailOf, type ParamsOf, type Wording } from "../messages/define-messages.ts";
import { omissionMessages, uncheckedFlightMessages } from "../messages/unchecked.ts";

/** One of a table's reasons for an incomplete check, as it is stored: without a sentence, and with texts for values. */
export type ReasonIn<Table extends Record<string, { wording: Wording }>> = {
  [Code in keyof Table]: { code: Code; params: Record<keyof ParamsOf<Table[Code]["wording"]>, string> };
}[keyof Table];

const REASONS: Record<string, { wording: Wording }> = { ...uncheckedFlightMessages, ...omissionMessages };

export function reasonMessage({ code, params }: { code: string; params: Record<string, string> }): CodedMessage {
  if (!Object.hasOwn(REASONS, code)) return checkMessages.unknownOmission({ code });
  return { code, params, detail: detailOf(REASONS[code].wording, params) };
}
