import { z } from "zod";
import type { CodedMessage } from "#core/errors/coded-message.ts";

const params = z
  .record(z.string(), z.unknown())
  .describe("The values in the sentence: texts, numbers, nested messages, or lists of those");

/** As the API gives it and as it is stored. */
export const codedMessage = z.object({
  code: z.string(),
  params: params as z.ZodType<CodedMessage["params"], CodedMessage["params"]>,
  detail: z.string(),
});
