// What a station needs to read a recording's file by itself, a few byte ranges at a time.
import { z } from "zod";
import { RANGE_LIMITS } from "../limits/recording-limits.ts";
import { integerText } from "./field-schemas.ts";
import { fence } from "./limit-schemas.ts";

const edition = z.string().max(100);
const count = integerText(0, Number.MAX_SAFE_INTEGER).default(0);

export const outlineQuery = z.object({
  edition: edition.optional().describe("Of an earlier answer. If it still holds, what is known already is left out"),
  chunks: count.describe("How many are known"),
  attachments: count.describe("How many are known"),
});
export type OutlineQuery = z.infer<typeof outlineQuery>;

const place = { offset: z.int(), length: z.int(), startUs: z.int().describe("The log time of the first thing in it") };

export const flightOutline = z.object({
  edition: edition.describe("Changes whenever the offsets may have"),
  isGrowing: z.boolean(),
  droneIds: z.string().describe("Like 1,5-9"),
  hasAttitudes: z.boolean(),
  hasSampleTimes: z.boolean(),
  chunks: z.array(z.object({ ...place, endUs: z.int(), channels: z.array(z.int()) })),
  attachments: z.array(z.object({ ...place, name: z.string() })).describe("Those with telemetry or a plan"),
  periods: z.array(z.object({ fromS: z.number(), fences: z.array(fence) })).describe("Each lasts until the next"),
  plan: z
    .object({
      showId: z.string().describe("It may have been edited or deleted since"),
      name: z.string(),
      copy: z.string().nullable().describe("The attachment that holds it"),
      maxDeviationM: z.number(),
      marks: z.array(z.object({ recordingS: z.number(), planS: z.number().nullable(), rate: z.number() })),
    })
    .nullable(),
});
export type FlightOutline = z.infer<typeof flightOutline>;

export const rangesQuery = z.object({
  edition,
  ranges: z
    .string()
    .regex(new RegExp(`^\\d{1,15}:\\d{1,9}(,\\d{1,15}:\\d{1,9}){0,${RANGE_LIMITS.ranges - 1}}$`), {
      error: `Give 1 to ${RANGE_LIMITS.ranges} ranges as offset:length, like 0:8,4096:512`,
    })
    .describe("Like 0:8,4096:512, each an offset and a length"),
});
export type RangesQuery = z.infer<typeof rangesQuery>;
