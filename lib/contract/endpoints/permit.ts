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
  setVolumes: {
    route: "POST /shows/:id/volumes",
    summary: "Size its SORA volumes and its geofence",
    details:
      "The body replaces the [inputs](reference/permit.md) that are kept with the show. 409 for a show with no place on Earth",
    role: "operator",
    schemas: (s) => ({ body: s.volumesRequest.nullish(), output: s.volumes }),
    audit: { setVolumes: { en: "set|set the permit inputs of {show}", zh: "设置{show}的许可参数" } },
  },
  getVolumes: {
    route: "GET /shows/:id/volumes",
    summary: "Its volumes, from the inputs that are kept",
    details: "For the show, the site and the audience as they are now",
    role: "viewer",
    schemas: (s) => ({ output: s.volumes }),
  },
  getPermit: {
    route: "GET /shows/:id/permit",
    summary: "Download its permit pack",
    details: "One ZIP, in `en` or `zh`",
    role: "viewer",
    hasRawAnswer: true,
    schemas: (s) => ({ query: s.reportOptions }),
  },
});
