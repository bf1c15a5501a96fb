import { z } from "zod";
import { oneOf } from "./field-schemas.ts";
import { name } from "./show-schemas.ts";

export const recordingRequest = z.strictObject({
  name: name.optional().describe("By default, the date and time"),
  source: oneOf(["live", "shown"] as const)
    .optional()
    .describe("`live` by default, which is recorded underneath a playback too"),
});
export type RecordingRequest = z.infer<typeof recordingRequest>;
export type RecordingSource = NonNullable<RecordingRequest["source"]>;
