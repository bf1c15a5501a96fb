import { z } from "zod";
import { numberFrom } from "./field-schemas.ts";
import { name } from "./show-schemas.ts";

export const bakeRequest = z.strictObject({
  name: name.optional().describe("The recording's, with (baked), unless given"),
  toleranceCm: numberFrom(0, 10_000)
    .default(5)
    .describe("The farthest that a curve may be from a recorded sample, once that is corrected for jitter and noise"),
  toleranceDeg: numberFrom(0, 90).default(1).describe("For each of roll, pitch and yaw"),
  toleranceColor: numberFrom(0, 255).default(2).describe("For each of the LED's four levels"),
});
