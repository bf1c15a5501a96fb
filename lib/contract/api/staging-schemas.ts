import { z } from "zod";
import { cameraTrack } from "./camera-schemas.ts";
import { showDirector, showPins } from "./director-schemas.ts";
import { dmxTake } from "./dmx-take-schemas.ts";
import { storedPyro } from "./pyro-schemas.ts";

/** What a show keeps for its picture, by part. No part bears on a check. Each has its rules in `STAGING_RULES`. */
export const showStaging = z
  .object({
    pyro: storedPyro,
    cameras: cameraTrack,
    dmxTake,
    director: showDirector,
    pins: showPins,
  })
  .partial();
export type StagingPart = keyof typeof showStaging.shape;
export type Staged<Part extends StagingPart> = NonNullable<z.infer<typeof showStaging>[Part]>;
/** Mapped, so that the compiler can pair a part with its own value. */
export type ShowStaging = { [Part in StagingPart]?: Staged<Part> | undefined };
