// The JSON of a show's footprint and its SORA volumes.

import { z } from "zod";
import { BUFFER_METHODS, PERMIT_NUMBERS, type PermitNumber } from "../limits/permit-inputs.ts";
import { numberFrom, oneOf } from "./field-schemas.ts";
import { geoPoint } from "./geo-schemas.ts";
import { limitsInForce } from "./limit-schemas.ts";
import { codedMessage, warningSchemas } from "./message-schemas.ts";

const polygonCm = z.array(z.object({ x: z.number(), y: z.number() }));

export const footprint = z.object({
  hullCm: polygonCm.describe("A convex polygon around the whole flight"),
  startsCm: z.array(z.number()).describe("x and y of drones at the start; a sample of a large swarm"),
  topM: z.number().describe("The greatest height"),
  lowestStartM: z.number(),
  topSpeedMps: z.number().describe("In any direction"),
  hasJumps: z.boolean().describe("A drone changes its place in no time, which the top speed leaves out"),
});
export type Footprint = z.infer<typeof footprint>;

const MOST_EVIDENCE_CHARACTERS = 2000;

function input(name: PermitNumber, description: string): z.ZodNumber {
  return numberFrom(PERMIT_NUMBERS[name].min, PERMIT_NUMBERS[name].max).describe(description);
}

const permitInputs = z.strictObject({
  speedMps: input("speedMps", "The show's top speed, and at least 3, unless given"),
  dimensionM: input("dimensionM", "From rotor tip to rotor tip. That of the drop zone's airframe unless given"),
  heightM: input("heightM", "Of the flight geography, above the ground. The show's unless given"),
  buffer: oneOf(BUFFER_METHODS).describe("oneToOne unless given"),
  gnssErrorM: input("gnssErrorM", "3 unless given"),
  positionErrorM: input("positionErrorM", "Of position holding. 3 unless given"),
  mapErrorM: input("mapErrorM", "1 unless given"),
  reactionS: input("reactionS", "1 unless given"),
  stoppingPitchDeg: input("stoppingPitchDeg", "45 unless given"),
  altitudeErrorM: input("altitudeErrorM", "1, for a barometer, unless given. The Annex has 4 for GNSS"),
  parachuteOpeningS: input("parachuteOpeningS", "A parachute needs it").optional(),
  parachuteDescentMps: input("parachuteDescentMps", "A parachute needs it").optional(),
  windMps: input("windMps", "The most that is flown in. A parachute needs it").optional(),
  visibilityM: input("visibilityM", "5000 unless given"),
  fenceMarginM: input("fenceMarginM", "From the flight to the geofence. 5 unless given"),
  pilot: geoPoint.pick({ latitude: true, longitude: true }).optional().describe("Where the remote pilot stands"),
  evidence: z
    .string({ error: "Give a text" })
    .max(MOST_EVIDENCE_CHARACTERS)
    .optional()
    .describe("Why a default was replaced. The document prints it"),
});
export type PermitInputs = z.infer<typeof permitInputs>;

/** As it is stored with a show, so that what was not given follows the show. */
export const volumesRequest = permitInputs.partial();
export type VolumesRequest = z.infer<typeof volumesRequest>;

const geometry = z.object({
  type: z.literal("Polygon"),
  coordinates: z.array(z.array(z.array(z.number()))).describe("Longitude, latitude. It holds the inner volumes too"),
});

const audienceDistance = z.object({
  name: z.string(),
  toFlightM: z.number().describe("Over the ground, to the flight geography"),
  toBufferM: z.number().describe("To the ground risk buffer's outer edge; 0 inside it"),
  isInBuffer: z.boolean(),
  isInDropZone: z.boolean().nullable().describe("Null without a drop zone"),
});
export type AudienceDistance = z.infer<typeof audienceDistance>;

export const volumes = z.object({
  contingencyWidthM: z.number(),
  contingencyTopM: z.number(),
  bufferWidthM: z.number(),
  flightGeography: geometry,
  contingencyVolume: geometry,
  groundRiskBuffer: geometry,
  edition: z.string(),
  inputs: permitInputs.describe("All that were used"),
  given: volumesRequest.describe("Those that are kept with the show"),
  flown: z.object({ speedMps: z.number(), heightM: z.number() }).describe("The most that the show really flies"),
  groundM: z
    .number()
    .describe("The height on the stage that heights count from: the lowest ground under the contingency volume"),
  place: geoPoint.extend({ bearingDeg: z.number() }).describe("Of the show's origin"),
  lineOfSightM: z.number(),
  pilotToEdgeM: z.number().nullable().describe("To the contingency volume's far edge. Null without a pilot"),
  outlinesCm: z
    .object({ flightGeography: polygonCm, contingencyVolume: polygonCm, groundRiskBuffer: polygonCm })
    .describe("The same three, on the stage"),
  fence: limitsInForce.shape.fences.element.describe("The hull and the margin, ready to add to the show's fences"),
  audience: z.array(audienceDistance).describe("For each of the venue's audience areas"),
  findings: z.array(codedMessage).describe("None is no claim of compliance"),
  ...warningSchemas("What is not known, and what was assumed"),
});
export type Volumes = z.infer<typeof volumes>;
