// The JSON of safety limits and fences.

import { z } from "zod";
import { type Fence, type Limits, PRESET_NAMES } from "../limits/safety-limits.ts";
import { SHOW_LIMITS } from "../limits/show-limits.ts";
import { refusedAs } from "../messages/validation.ts";
import { anyCoordinateCm, coordinateCm, numberFrom, oneOf, onOrOff } from "./field-schemas.ts";
import { geoPoint } from "./geo-schemas.ts";

export const FENCE_LIMITS = { fences: 100, points: 2000, fileBytes: 16 * 2 ** 20 } as const;

/** Room for the most fences, each with the most points. */
export const LIMITS_BODY_BYTES = 16 * 2 ** 20;

const heightM = numberFrom(-10_000, 100_000);
const altitudeM = numberFrom(-1e6, 1e6);
const pointsError = `Give 3 to ${FENCE_LIMITS.points} points, like {"x":0,"y":0}`;
const geoError = `Give 3 to ${FENCE_LIMITS.points} points, like {"latitude":46.5,"longitude":7.5}`;
const { latitude, longitude } = geoPoint.shape;

/** The corners of a fence or an audience area. */
export const outlineShape = {
  pointsCm: z
    .array(z.strictObject({ x: anyCoordinateCm, y: anyCoordinateCm }), { error: pointsError })
    .max(FENCE_LIMITS.points, pointsError)
    .default([])
    .describe("In today's stage frame. Every answer has it; a request may give pointsGeo instead"),
  pointsGeo: z
    .array(z.strictObject({ latitude, longitude }), { error: geoError })
    .min(3, geoError)
    .max(FENCE_LIMITS.points, geoError)
    .optional()
    .describe("The same points on Earth, where they stay when the anchor moves"),
};

export function checkOutline(
  { pointsCm, pointsGeo }: Pick<Fence, "pointsCm" | "pointsGeo">,
  context: z.RefinementCtx,
): void {
  if (pointsCm.length < 3 && !(pointsGeo && pointsCm.length === 0)) {
    context.addIssue({ code: "too_small", origin: "array", minimum: 3, path: ["pointsCm"], message: pointsError });
  }
  // A fence on Earth is as far from the stage's origin as the anchor is from it.
  if (pointsGeo) return;
  for (const [index, point] of pointsCm.entries()) {
    for (const axis of ["x", "y"] as const) {
      const issue = coordinateCm.safeParse(point[axis]).error?.issues[0];
      if (issue) context.addIssue({ ...issue, path: ["pointsCm", index, axis] });
    }
  }
}

export const fence = z
  .strictObject({
    name: z.string({ error: "Give a text" }).max(SHOW_LIMITS.nameLength).default(""),
    kind: oneOf(["keepIn", "keepOut"]),
    ...outlineShape,
    floorM: heightM.nullable().default(null),
    ceilingM: heightM.nullable().default(null),
    aboveSea: z
      .strictObject({ floorM: altitudeM.optional(), ceilingM: altitudeM.optional(), anchorAltitudeM: altitudeM })
      .optional()
      .describe("Heights that its map gave above sea level. They follow the anchor's altitude until they are edited"),
    notUnderstood: z
      .array(z.string({ error: "Give a text" }), { error: "Give a list" })
      .optional()
      .describe("Heights or shapes of its file that could not be read. No check passes while there are any"),
    movesWithShow: onOrOff.optional().describe("Of a show's own file: it follows the show's placement, not the Earth"),
    origin: oneOf(["site", "show"]).optional().describe("Whose it is, among the limits in force"),
  })
  .superRefine(checkOutline)
  .refine(({ floorM, ceilingM }) => floorM === null || ceilingM === null || floorM < ceilingM, {
    path: ["ceilingM"],
    ...refusedAs("ceilingNotAboveFloor", "Give a ceiling above the floor"),
  }) satisfies z.ZodType<Fence>;

export const limits = z.strictObject({
  minDistanceM: numberFrom(0, 1000),
  minNavAltitudeM: heightM.describe("Nearer to the ground than this, drones that do not move sideways may be closer"),
  minAltitudeM: heightM
    .nullable()
    .describe("Above the ground. Null is 1 m under it, or under the lowest take-off point if that is lower"),
  maxAltitudeM: heightM,
  maxSpeedHorizontalMps: numberFrom(0, 1e6),
  maxClimbMps: numberFrom(0, 1e6),
  maxDescentMps: numberFrom(0, 1e6),
  maxAccelerationMps2: numberFrom(0, 1e9),
  fences: z.array(fence, { error: "Give a list" }).max(FENCE_LIMITS.fences, `Give at most ${FENCE_LIMITS.fences}`),
}) satisfies z.ZodType<Limits>;

/** They may have the site's fences and a show's together. */
export const limitsInForce = limits.extend({ fences: z.array(fence) });

export const limitsChange = limits
  .partial()
  .extend({ preset: oneOf(PRESET_NAMES).optional().describe("Replaces every number that is not given") });
export type LimitsInput = z.input<typeof limitsChange>;
