import { z } from "zod";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { codedWarnings, type WarningFields } from "../messages/warnings.ts";

const params = z
  .record(z.string(), z.unknown())
  .describe("The values in the sentence: texts, numbers, nested messages, or lists of those");

/** As the API gives it and as it is stored. */
export const codedMessage = z.object({
  code: z.string(),
  params: params as z.ZodType<CodedMessage["params"], CodedMessage["params"]>,
  detail: z.string(),
});

/** Spread into an answer's schema. `warningFields` gives the values. */
export function warningSchemas(description = "") {
  return {
    warnings: z.array(z.string()).describe(`${description}${description && ". "}In English`),
    notes: z.array(codedMessage).default([]).describe("The same warnings with their codes, in the same order"),
  };
}

/** For `overwrite` on a schema that also reads stored data, which may have only the sentences. */
export function withNotes<Value extends WarningFields>(value: Value): Value {
  return { ...value, notes: codedWarnings(value) };
}
