// The JSON of what happened during a recording.
import { z } from "zod";
import { EVENT_LIMITS } from "../limits/recording-limits.ts";
import { SHOW_LIMITS } from "../limits/show-limits.ts";
import { TEXT_SEVERITIES } from "../telemetry/texts.ts";
import { idRanges, integerText, numberText, oneOf } from "./field-schemas.ts";
import { codedMessage } from "./message-schemas.ts";

const kind = oneOf(["problem", "acknowledgement", "message", "mode", "command", "cue", "gap"]);

export const flightEvent = z.object({
  timeS: z.number(),
  kind,
  ...codedMessage.shape,
  severity: z.enum(TEXT_SEVERITIES),
  droneIds: z.array(z.int()).describe(`Ascending: the first ${EVENT_LIMITS.droneIds}, and with \`ids\` only those`),
  droneCount: z.int().describe("How many drones it concerns in all"),
});
export type FlightEvent = z.infer<typeof flightEvent>;

export const eventQuery = z.object({
  ids: idRanges.optional().describe("Only events that name one of these drones, or may concern any, like a gap"),
  kind: kind.optional(),
  fromS: numberText(0, SHOW_LIMITS.durationS).optional(),
  toS: numberText(0, SHOW_LIMITS.durationS).optional(),
  limit: integerText(1, EVENT_LIMITS.most).default(EVENT_LIMITS.usual),
});
export type EventQuery = z.infer<typeof eventQuery>;

export const flightEvents = z.object({
  events: z.array(flightEvent).describe("By time"),
  leftOut: z.int().describe("How many more match. Aircraft's messages go first, the mildest and latest of them first"),
  areRecorded: z
    .boolean()
    .describe("False for a show or an older recording, where no events does not mean none happened"),
});
export type FlightEvents = z.infer<typeof flightEvents>;
