import type { ShowPyro } from "#contract/api/pyro-schemas.ts";
import type { StagingPart } from "./staging.ts";

/** `stagingOf(session).part(PYRO)` has the effects of the show in the picture, by time, in the show's own frame. */
export const PYRO: StagingPart<ShowPyro> = {
  ofShow: async (api, { id, staging }, signal) => (staging.pyro ? api.getPyro({ params: { id }, signal }) : undefined),
};
