// The JSON of a show's or a recording's safety check.

import { z } from "zod";
import { SHOW_KINDS, VERDICTS } from "../limits/api-enums.ts";
import { FINDING_CAPS, FINDING_KINDS } from "../limits/safety-limits.ts";
import { SHOW_LIMITS } from "../limits/show-limits.ts";
import { EXEMPTION_NAMES } from "../unchecked/exemptions.ts";
import { integerFrom, numberFrom, oneOf } from "./field-schemas.ts";
import { limits, limitsChange } from "./limit-schemas.ts";
import { warningSchemas } from "./message-schemas.ts";
import { positionCm } from "./swarm-schemas.ts";

export const checkRequest = z.strictObject({
  limits: limitsChange.optional().describe("Laid over the show's own, for this check only"),
  maxFindings: integerFrom(1, FINDING_CAPS.most).optional().describe(`${FINDING_CAPS.usual} unless given`),
});
export type CheckRequest = z.input<typeof checkRequest>;

export const reportOptions = z.object({ language: oneOf(["en", "zh"]).default("en") });

export const finding = z.object({
  kind: z.enum(FINDING_KINDS),
  droneIds: z.array(z.int()).describe(`Ascending; of a crowd, the first ${FINDING_CAPS.droneIds}`),
  droneCount: z.int(),
  timeS: z.number().describe("The worst moment"),
  value: z
    .number()
    .describe("At the worst moment, in the limit's unit; for a fence or the drop zone, metres on the wrong side"),
  limit: z.number(),
  startS: z.number(),
  endS: z.number(),
  positionCm: positionCm.describe("Where it is at the worst moment"),
  fence: z.int().optional().describe("Its place in `limits.fences`, if it is there"),
  fenceName: z.string().optional(),
});
export type Finding = z.infer<typeof finding>;

const unchecked = z.object({
  code: z.string(),
  params: z.record(z.string(), z.string()).describe("The values that `detail` names"),
  detail: z.string(),
  droneIds: z.array(z.int()).describe(`Ascending, and at most ${FINDING_CAPS.droneIds}. Empty if it is about them all`),
  droneCount: z.int(),
  startS: z.number(),
  endS: z.number(),
});
export type Unchecked = z.infer<typeof unchecked>;

const extreme = z
  .object({
    ...{ value: z.number(), timeS: z.number(), droneIds: z.array(z.int()) },
    excuse: z.enum(EXEMPTION_NAMES).optional().describe("Why it is no finding, though it is beyond the limit"),
  })
  .nullable();
export type Extreme = z.infer<typeof extreme>;
const series = z.array(z.number().nullable());
const byMeasure = <Field extends z.ZodType>(field: Field) => ({
  ...{ distance: field, altitude: field, speed: field },
  ...{ climb: field, descent: field, acceleration: field },
});

export const dropout = z.object({
  droneId: z.int(),
  startS: z.number(),
  endS: z.number().nullable().describe("Null if it never came back"),
});
export type Dropout = z.infer<typeof dropout>;

const flightComparison = z.object({
  planId: z.string(),
  planName: z.string(),
  maxDeviationM: z.number(),
  meanDeviationM: z.number().nullable(),
  overCount: z.int().describe("Drones that went past `maxDeviationM`"),
  worst: z.array(z.object({ droneId: z.int(), deviationM: z.number(), timeS: z.number() })).describe("The worst first"),
  missingIds: z.array(z.int()).describe("Planned, and never in the recording"),
  chart: series.describe("The largest deviation, in the steps of `charts`"),
});
export type FlightComparison = z.infer<typeof flightComparison>;

export const checkResult = z.object({
  verdict: z.enum(VERDICTS).describe("Failed if there is a finding; else incomplete if anything was not checked"),
  passed: z.boolean().describe("The verdict is passed. Advice, not a certification"),
  unchecked: z.array(unchecked).describe("What was not checked, by its start"),
  limits,
  floorM: z.number().describe("The least height above the ground that was allowed"),
  findings: z.array(finding).describe("The worst first"),
  totalFindings: z.int().describe("Those left out included"),
  counts: z.record(z.enum(FINDING_KINDS), z.int()).describe("`totalFindings` by kind"),
  show: z.object({
    name: z.string(),
    kind: z.enum(SHOW_KINDS.orUnknown),
    droneCount: z.int(),
    durationS: z.number(),
    revision: z.int().nullable().describe("Null for a file"),
    checksum: z.string().describe("SHA-256 of the flight that was checked"),
  }),
  extremes: z.object(byMeasure(extreme)).describe("Null where there was nothing to measure"),
  charts: z.object({ stepS: z.number(), ...byMeasure(series) }).describe("The worst value in each step of time"),
  topView: z.object({
    startsCm: z.array(z.number()).describe("North and east of drones at the start; a sample of a large swarm"),
    outlineCm: z.array(z.number()).describe("North and east of the corners of a convex outline of the whole flight"),
  }),
  dropouts: z.array(dropout).describe("In a recording: the first of the drones that went missing"),
  totalDropouts: z.int(),
  comparison: flightComparison.nullable().describe("For a recording that has a plan"),
  ...warningSchemas("What could not be checked, and what was assumed"),
});
export type CheckResult = z.infer<typeof checkResult>;

/** What checking the flight itself gives. */
export type FlightCheck = Omit<CheckResult, "show" | "comparison">;

export const recordingPlan = z.strictObject({
  showId: z.string({ error: "Give the id of the show that was flown" }).min(1).nullable(),
  offsetS: numberFrom(-SHOW_LIMITS.durationS, SHOW_LIMITS.durationS)
    .default(0)
    .describe("The plan's time at the recording's start"),
});
export type RecordingPlan = z.infer<typeof recordingPlan>;
