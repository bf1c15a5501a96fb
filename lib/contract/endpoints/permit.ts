import { defineEndpoints } from "./define-endpoints.ts";

/** What a show takes up, and the papers for its permit. */
export const permitEndpoints = defineEndpoints("Safety", {
  getFootprint: {
    route: "GET /shows/:id/footprint",
    summary: "The hull, top height and top speed of its flight",
    details: "In the show's own frame, before its placement. 409 for a recording, or a show in which nothing flies",
    role: "viewer",
    schemas: (s) => ({ output: s.footprint }),
  },
});
