// The JSON of a show's footprint and its SORA volumes.

import { z } from "zod";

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
