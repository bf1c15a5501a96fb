// The options and the answers of reading fences from a file.

import { z } from "zod";
import { encodingOption, oneOf } from "./field-schemas.ts";
import { fence } from "./limit-schemas.ts";
import { warningSchemas } from "./message-schemas.ts";

export const KIND_ANSWERS = ["keepIn", "keepOut", "leaveOut"] as const;
export type KindAnswer = (typeof KIND_ANSWERS)[number];
const answer = `(${KIND_ANSWERS.join("|")})`;
const answersError = "Give keepIn, keepOut or leaveOut for each, with commas between";

export const fenceFileOptions = z.object({
  filename: z.string().optional().describe("For messages"),
  encoding: encodingOption,
  kind: oneOf(["keepIn", "keepOut"]).optional().describe("For every polygon whose kind the file does not give"),
  kinds: z
    .string()
    .regex(new RegExp(`^${answer}(,${answer})*$`), answersError)
    .optional()
    .describe("For each of the refusal's `polygons`, in order, like keepIn,keepOut,leaveOut"),
});
export type FenceFileOptions = z.infer<typeof fenceFileOptions>;

export const fenceFile = z.object({ fences: z.array(fence), ...warningSchemas() });
export type FenceFile = z.infer<typeof fenceFile>;

/** What the problem details hold when a file's polygons do not all give their kind. */
export const kindQuestion = z.object({
  code: z.literal("fenceKindUnknown"),
  polygons: z.array(
    z.object({
      number: z.int().describe("Its place among the file's polygons, from 1"),
      name: z.string(),
      areaM2: z.number(),
      holdsAnchor: z.boolean(),
    }),
  ),
});
export type KindQuestion = z.infer<typeof kindQuestion>;
