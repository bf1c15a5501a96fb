// The JSON of a recording's review: one drone's page, what was unusual, and each aircraft's flights.
import { z } from "zod";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { FLEET_SERIES, INCIDENT_LIMITS, REVIEW_LIMITS, SERIES, TROUBLE_KINDS } from "../limits/review-limits.ts";
import { SHOW_LIMITS } from "../limits/show-limits.ts";
import { logFill } from "./attached-log-schemas.ts";
import { reportOptions } from "./check-schemas.ts";
import { idRanges, integerText, numberFrom, numberText } from "./field-schemas.ts";
import { codedMessage } from "./message-schemas.ts";

const known = z.number().nullable();
const values = z.array(known);
const utc = z.iso.datetime().nullable();
const battery = z.object({ voltageV: known, percent: known });

const flight = z.object({
  takeOffS: z.number().describe("When it was first known to be in the air"),
  isTakeOffSeen: z.boolean().describe("False if it was in the air when it was first heard"),
  landingS: known.describe("Null if it was not heard to land"),
  takeOffAt: utc.describe("Null if the recording has no date"),
  landingAt: utc,
  flightTimeS: z.number().describe("Until it landed, or was last heard"),
  batteryAtStart: battery,
  batteryAtEnd: battery,
  worstDeviationM: known,
  meanDeviationM: known,
  dropouts: z.int(),
  faultCodes: z.array(z.string()).describe("Its health's reasons during this flight, warnings too"),
});
/** From one take-off to the landing. */
export type Flight = z.infer<typeof flight>;

export interface AircraftFlights {
  id: number;
  name: string | null;
  /** It said so itself, as a training fleet does. */
  isSimulated: boolean;
  /** If not, a flight without any may still have had some. */
  knowsDropouts: boolean;
  knowsFaults: boolean;
  flights: Flight[];
}

export const seriesQuery = z.object({
  fromS: numberText(0, SHOW_LIMITS.durationS).optional(),
  toS: numberText(0, SHOW_LIMITS.durationS).optional(),
});
export type SeriesQuery = z.infer<typeof seriesQuery>;

const coverage = {
  untilS: z.number().describe("How much of the recording the answer covers"),
  isRecording: z.boolean(),
};

export const droneSeries = z.object({
  id: z.int(),
  name: z.string().nullable(),
  ...coverage,
  timesS: z
    .array(z.number())
    .describe("Ascending, and unevenly spaced: the drone's own sample times while it was heard"),
  series: z.record(z.enum(SERIES), values).describe("A value for each time, or null where it is not known"),
  fleet: z
    .record(z.enum(FLEET_SERIES), z.object({ low: values, median: values, high: values }))
    .describe("The 5th, 50th and 95th percentile of all drones that were heard, for each time"),
  nearest: z
    .object({ id: z.int(), name: z.string().nullable(), timeS: z.number(), distanceM: z.number() })
    .nullable()
    .describe("Its closest pass of the whole recording: aloft, if it ever was"),
  lastKnown: z
    .object({
      timeS: z.number(),
      positionCm: z.object({ x: z.number(), y: z.number(), z: z.number() }),
      latitude: known,
      longitude: known,
      altitudeM: known.describe("Above sea level"),
      isAirborne: z.boolean().describe("If so, it will have come down somewhere else"),
    })
    .nullable(),
  flights: z.array(flight),
  fromLog: logFill.nullable(),
  anchorMovesS: z.array(z.number()).describe("When the anchor moved. Places count from the anchor of their time"),
  notes: z.array(codedMessage).describe("Why values are missing"),
});
export type DroneSeries = z.infer<typeof droneSeries>;

const trouble = z.object({
  kind: z.enum(TROUBLE_KINDS),
  timeS: z.number().describe("When it began"),
  severity: z.enum(["error", "warning"]),
  ...codedMessage.shape,
});
export type Trouble = z.infer<typeof trouble>;

export const unusualQuery = z.object({ limit: integerText(1, MAX_DRONES).default(REVIEW_LIMITS.unusualDrones) });

export const unusual = z.object({
  verdict: z
    .enum(["unusual", "unknown", "nothingUnusual"])
    .describe("`unknown` if nothing was found, but `notJudged` is not empty"),
  ...coverage,
  droneCount: z.int().describe("How many drones the recording has"),
  drones: z
    .array(
      z.object({
        id: z.int(),
        name: z.string().nullable(),
        reasons: z.array(trouble).describe("The worst first"),
        firstSign: trouble.describe("The earliest of them"),
      }),
    )
    .describe("The worst first"),
  leftOut: z.int().describe("How many more drones are unusual"),
  fleetWide: z
    .array(trouble.extend({ droneCount: z.int(), droneIds: z.string().describe("Like 1,5-9") }))
    .describe("What many drones had in common, the worst first. It does not put them in `drones`"),
  notJudged: z.array(codedMessage),
});
export type Unusual = z.infer<typeof unusual>;

export const incidentRequest = z.strictObject({
  ids: idRanges.describe(`1 to ${INCIDENT_LIMITS.drones} drones, like 1,5-9`),
  fromS: numberFrom(0, SHOW_LIMITS.durationS).optional(),
  toS: numberFrom(0, SHOW_LIMITS.durationS).optional(),
  notes: z.string().max(INCIDENT_LIMITS.notes).default("").describe("The reviewer's, as plain text"),
  ...reportOptions.shape,
});
export type IncidentRequest = z.infer<typeof incidentRequest>;
