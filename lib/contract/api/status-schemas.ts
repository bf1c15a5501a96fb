// The JSON of the routes that report on the system.
import { z } from "zod";
import { SEVERITIES } from "../limits/api-enums.ts";
import { LINK_STATES } from "../limits/skybrush-limits.ts";
import { codedMessage } from "./message-schemas.ts";

const traffic = {
  packets: z.number().describe("Total received, rejected ones included"),
  packetsPerSecond: z.number(),
  bytesPerSecond: z.number(),
  parseErrors: z.number(),
};

export const stats = z.object({
  connectedDrones: z.int(),
  connectingDrones: z.int(),
  lostDrones: z.int(),
  ...traffic,
  lostPacketCount: z.number(),
  packetLossPercent: z.number(),
  recentLossPercent: z.number().nullable().describe("Over ten seconds; null while no sender's counter can reveal loss"),
  kernelDrops: z.number().nullable().describe("Datagrams dropped from full receive buffers; null where unknown"),
  averageLatencyMs: z.number().describe("From arrival at ingest to publication by state"),
});
export type Stats = z.infer<typeof stats>;

export const source = z.object({
  address: z.string(),
  port: z.int(),
  protocol: z.string(),
  version: z.int().nullable(),
  ingest: z.string().describe("The instance that hears it"),
  demo: z.boolean(),
  ageMs: z.number(),
  ...traffic,
  framesPerSecond: z.number(),
  sequenceHabit: z.string().describe("What its sequence number counts"),
  lostPacketCount: z.number().nullable().describe("Null if its counter cannot reveal loss"),
  packetLossPercent: z.number().nullable(),
  errors: z.record(z.string(), z.number()).describe("Parse errors by reason"),
  lastError: z.string().nullable(),
  linkState: z.enum(LINK_STATES).optional().describe("Only for a Skybrush Server"),
});
export type Source = z.infer<typeof source>;

export const service = z.object({
  name: z.string(),
  instance: z.string(),
  version: z.string(),
  url: z.string().describe("The base of its /metrics"),
  ready: z.boolean().describe("A standby is ready if it is up to date and the active one is ready"),
  role: z.enum(["active", "standby"]).nullable().describe("Null for one that refuses to serve"),
  machine: z.string().nullable().describe("The name of its host"),
  generation: z.number().nullable().describe("Under which it serves, if a stage has only one of it"),
  upToDate: z.boolean().nullable().describe("Whether a standby has every acknowledged change"),
  changesBehind: z.number().nullable().describe("How many changes a standby lacks, if it can tell"),
});
export type ServiceInfo = z.infer<typeof service>;

export const problem = z.object({
  code: z.string(),
  severity: z.enum(SEVERITIES.all),
  message: z.string().describe("What is wrong and what to do"),
  count: z.number(),
  droneIds: z.array(z.int()).describe("The first 1,000 drones concerned"),
  params: z.record(z.string(), z.string()).describe("The values named in the message"),
  reasonNote: codedMessage.optional().describe("`params.reason` with its code, where that is a message itself"),
  acknowledged: z.boolean().optional().describe("Missing only if another program reports the problem"),
});
export type Problem = z.infer<typeof problem>;

export const problemDetails = z
  .looseObject({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    ...codedMessage.shape,
    field: z.string().optional(),
  })
  .describe("RFC 9457 problem details");
export type ProblemDetails = z.infer<typeof problemDetails>;
