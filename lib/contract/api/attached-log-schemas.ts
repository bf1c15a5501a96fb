// An aircraft's own log, attached to its drone in a recording.
import { z } from "zod";
import { TEXT_SEVERITIES } from "../telemetry/texts.ts";
import { codedMessage } from "./message-schemas.ts";

export const attachLogQuery = z.object({ filename: z.string().min(1).max(255).optional() });
export type AttachLogQuery = z.infer<typeof attachLogQuery>;

export const attachedLog = z.object({
  filename: z.string(),
  sizeBytes: z.int(),
  alignedBy: z.enum(["gpsTime", "positions", "showClock"]),
  clockErrorS: z.number().nullable().describe("How far the recording's UTC is ahead of GPS time, if both are known"),
  misfitM: z.number().nullable().describe("The mean distance from the recorded positions. Null if there are none"),
  notes: z.array(codedMessage).describe("How it was aligned, and what was cut or damaged"),
});
export type AttachedLog = z.infer<typeof attachedLog>;

export const droneLog = z.object({ log: attachedLog.nullable() });

export const logFill = z.object({
  timesS: z.array(z.number()),
  series: z.record(z.string(), z.array(z.number().nullable())).describe("Null wherever the recording has a value"),
  messages: z.array(codedMessage.extend({ timeS: z.number(), severity: z.enum(TEXT_SEVERITIES) })),
});
export type LogFill = z.infer<typeof logFill>;
