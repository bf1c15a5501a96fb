// The options and the answers of making a flight path from a GPS log.

import { z } from "zod";
import { sizeText } from "../limits/import-limits.ts";
import { requestSizeMessages } from "../messages/request-size.ts";
import { refusedAs } from "../messages/validation.ts";
import { encodingOption, integerText, numberText, oneOf } from "./field-schemas.ts";
import { anchorIn, DENOISERS, FLIGHT_PATH_DEFAULTS, STEP_RANGES } from "./flight-path-options.ts";
import { type GeoLocation, geoLocation } from "./geo-schemas.ts";
import { warningSchemas } from "./message-schemas.ts";
import { showSummary } from "./show-schemas.ts";

export const FLIGHT_PATH_LIMITS = {
  fileBytes: 128 * 2 ** 20,
  points: 1_000_000,
  previewPoints: 2000,
  listedStretches: 200,
} as const;
export const GPS_LOG_TOO_LARGE = requestSizeMessages.gpsFileTooLarge({ limit: sizeText(FLIGHT_PATH_LIMITS.fileBytes) });

/** A missing altitude is that of the track's first fix. */
export type RouteAnchor = GeoLocation;

const stepText = (step: keyof typeof STEP_RANGES) => numberText(STEP_RANGES[step][0], STEP_RANGES[step][1]).optional();
const switchText = z.stringbool({ error: "Give true or false" });

export const routeOptions = z.object({
  filename: z.string().optional().describe("For the show's name and for messages"),
  encoding: encodingOption,
  track: integerText(1, 1_000_000).optional().describe("Which of the file's tracks, from 1; the longest unless given"),
  anchor: z
    .string()
    .refine(
      anchorIn,
      refusedAs("notPlace", "Give degrees north and east, and perhaps metres above sea level: 39.9042,116.4074,50"),
    )
    .optional()
    .describe("The show's origin, as lat,lon[,m]; the first fix unless given"),
  denoise: oneOf(DENOISERS).optional().describe("A moving average of 5, or a Kalman smoother; none unless given"),
  toleranceM: stepText("toleranceM").describe(
    `Metres that simplifying may depart; ${FLIGHT_PATH_DEFAULTS.toleranceM} unless given, 0 for off`,
  ),
  spline: switchText.optional().describe("False flies straight from point to point"),
  speedMps: stepText("speedMps").describe("A constant speed, in place of the log's timing"),
  maxClimbMps: stepText("maxClimbMps").describe("Slows down where it would climb or descend faster"),
  maxTurnDegPerS: stepText("maxTurnDegPerS").describe("Slows down where it would turn faster"),
  attitude: switchText.optional().describe("False leaves out heading, pitch and bank"),
  aboveTerrainM: stepText("aboveTerrainM").describe("Holds this height above the terrain"),
});
export type RouteOptions = z.infer<typeof routeOptions>;

const limitedStretch = z.object({
  limit: z.enum(["climb", "turn"]),
  startS: z.number(),
  endS: z.number(),
  positionM: z.array(z.number()).describe("North, east and up, where it binds hardest"),
  wanted: z.number().nullable().describe("The most that the track asked for, in m/s or °/s; null for a sharp corner"),
});
export type LimitedStretch = z.infer<typeof limitedStretch>;

const routeSummary = z.object({
  name: z.string(),
  pointsInFile: z.int(),
  pointsBefore: z.int().describe("The usable fixes"),
  pointsAfter: z.int().describe("Those that simplifying kept"),
  lengthM: z.number(),
  durationS: z.number(),
  largestDepartureM: z.number().describe("Between the track and the path as it is played, either way"),
  origin: geoLocation,
  limitedCount: z.int().describe("In how many stretches a limit binds"),
  limited: z.array(limitedStretch).describe(`The ${FLIGHT_PATH_LIMITS.listedStretches} longest of them, by time`),
  ...warningSchemas(),
});
export type RouteSummary = z.infer<typeof routeSummary>;

const previewPath = z.object({
  northM: z.array(z.number()),
  eastM: z.array(z.number()),
  upM: z.array(z.number()),
  alongM: z.array(z.number()).describe("Over the ground, from the start"),
  timesS: z.array(z.number()).nullable().describe("Null for an untimed track"),
});
export type PreviewPath = z.infer<typeof previewPath>;

export const routePreview = z.object({ route: routeSummary, before: previewPath, after: previewPath });
export type RoutePreview = z.infer<typeof routePreview>;

export const createdRoute = showSummary.extend({ route: routeSummary });
export type CreatedRoute = z.infer<typeof createdRoute>;
