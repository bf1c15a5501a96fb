import type { DmxTake } from "#contract/api/dmx-take-schemas.ts";
import type { StagingPart } from "./staging.ts";

/** What the show's DMX take covers. Its levels are in `StoredLevels`. */
export const DMX_TAKE: StagingPart<DmxTake> = {
  ofShow: async (api, { id, staging }, signal) =>
    staging.dmxTake ? ((await api.getDmxTake({ params: { id }, signal })).take ?? undefined) : undefined,
};
