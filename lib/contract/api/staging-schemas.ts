import { z } from "zod";
import { storedPyro } from "./pyro-schemas.ts";

/** What a show keeps for its picture, by part. No part bears on a check. Each has its rules in `STAGING_RULES`. */
export const showStaging = z
  .object({
    pyro: storedPyro,
  })
  .partial();
export type ShowStaging = z.infer<typeof showStaging>;
export type StagingPart = keyof ShowStaging;
export type Staged<Part extends StagingPart> = NonNullable<ShowStaging[Part]>;
