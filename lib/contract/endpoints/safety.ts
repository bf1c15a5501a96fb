import { defineEndpoints, SETTING } from "./define-endpoints.ts";

/** Live safety, the comparison of the fleet with its plan, and fence files. */
export const safetyEndpoints = defineEndpoints("Safety", {
  getSafety: {
    route: "GET /safety",
    summary: "What breaks the limits in force now",
    details:
      "Those limits and `limitsShowId`, the closest pair, the drones that break a limit, and the 20 worst violations of each kind. `uncheckedDrones` counts those that could not be checked, and `coveredDrones` those that a backend hides",
    role: "viewer",
    schemas: (s) => ({ output: s.liveSafety }),
  },
  getLiveLimits: {
    route: "GET /safety/limits",
    summary: "The live limits",
    role: "viewer",
    schemas: (s) => ({ output: s.limits }),
  },
  patchLiveLimits: {
    route: "PATCH /safety/limits",
    summary: "Change some of them",
    details: 'A change, like `{"preset":"indoor","maxAltitudeM":8}`, is stored; `fences` replaces the list',
    ...SETTING,
    ifMatch: "limits",
    schemas: (s) => ({ body: s.limitsChange, maxBodyBytes: s.LIMITS_BODY_BYTES, output: s.limits }),
    audit: { changeLiveLimits: { en: "change|changed the live limits", zh: "更改实时限值" } },
  },
  getComparison: {
    route: "GET /comparison",
    summary: "How far the drones are from the plan",
    details:
      "`{ showId, timeS, maxDeviationM, compared, overCount, meanDeviationM, drones, missingIds, unplannedIds }`. `drones` has the worst first, 1,000 by default. `ids` narrows the three lists, not the figures. `showId` is null while nothing is compared",
    role: "viewer",
    schemas: (s) => ({
      query: s.z.object({
        ids: s.idRangesText.optional().describe("Narrows the three lists; the figures are always of the whole swarm"),
        limit: s
          .integerText(0, s.MAX_DRONES)
          .default(s.LISTED_DEVIATIONS)
          .describe("How many of the worst drones are listed"),
      }),
      output: s.comparison,
    }),
  },
  patchComparison: {
    route: "PATCH /comparison",
    summary: "Set how far a drone may stray",
    details: "It is stored. Answers with the comparison",
    ...SETTING,
    schemas: (s) => ({ body: s.comparisonSettings, output: s.comparison }),
    audit: { changeDeviation: { en: "change|changed the allowed deviation", zh: "更改允许偏差" } },
  },
  readFences: {
    route: "POST /fences/read",
    summary: "Read fences from a map, or from a ground station's file",
    details: "It stores nothing. See [fence files](reference/fences.md)",
    role: "operator",
    bodyMode: "file",
    schemas: (s) => ({ query: s.fenceFileOptions, output: s.fenceFile }),
    audit: null,
  },
});
