import { defineEndpoints, SHOW_EDIT } from "./define-endpoints.ts";

/** A show's safety check, its limits and its drop zone. */
export const checkEndpoints = defineEndpoints("Safety", {
  checkShow: {
    route: "POST /shows/:id/check",
    summary: "Check a show or a recording against its limits",
    details:
      "`limits` overrides the show's own, for this check only. 409 for a recording under way, or a GPS origin without an anchor",
    role: "operator",
    schemas: (s) => ({ body: s.checkRequest.nullish(), maxBodyBytes: s.LIMITS_BODY_BYTES, output: s.checkResult }),
    audit: { check: { en: "check|checked {show}", zh: "检查{show}" } },
  },
  getReport: {
    route: "GET /shows/:id/report",
    summary: "Download its check as a page",
    details: "One HTML file, in `en` or `zh`, against the show's own limits",
    role: "viewer",
    hasRawAnswer: true,
    schemas: (s) => ({ query: s.reportOptions }),
  },
  getShowLimits: {
    route: "GET /shows/:id/limits",
    summary: "A show's limits",
    role: "viewer",
    schemas: (s) => ({ output: s.limits }),
  },
  patchShowLimits: {
    route: "PATCH /shows/:id/limits",
    summary: "Change a show's limits",
    details: "Give a `preset`, any of the limits, or both. `fences` replaces the list. Answers with all its limits",
    ...SHOW_EDIT,
    ifMatch: "limits",
    schemas: (s) => ({ body: s.limitsChange, maxBodyBytes: s.LIMITS_BODY_BYTES, output: s.limits }),
    audit: { changeShowLimits: { en: "change|changed the limits of {show}", zh: "更改{show}的限值" } },
  },
  resetShowLimits: {
    route: "DELETE /shows/:id/limits",
    summary: "Go back to the limits of its file",
    details: "Answers with all its limits",
    ...SHOW_EDIT,
    ifMatch: "limits",
    schemas: (s) => ({ output: s.limits }),
    audit: { resetShowLimits: { en: "reset|reset the limits of {show}", zh: "重置{show}的限值" } },
  },
  findDropZone: {
    route: "POST /shows/:id/drop-zone",
    summary: "Find where failed drones would land",
    details:
      "The body's conditions override still air. It runs as a job of kind `dropZone`, and the show's report has the zone from then on",
    role: "operator",
    schemas: (s) => ({ body: s.conditionsChange.nullish(), output: s.dropZone }),
    audit: { findDropZone: { en: "compute|computed the drop zone of {show}", zh: "计算{show}的坠落区" } },
  },
  getDropZone: {
    route: "GET /shows/:id/drop-zone",
    summary: "Its drop zone, as last found",
    details:
      "`found` is the last `zone`, with the show's `revision`, `fences` and place on stage (`shiftCm`) at that time, or null",
    role: "viewer",
    schemas: (s) => ({ output: s.storedDropZone }),
  },
  forgetDropZone: {
    route: "DELETE /shows/:id/drop-zone",
    summary: "Take the drop zone out of its report",
    details: "The show forgets it",
    role: "operator",
    hasRawAnswer: true,
    audit: { discardDropZone: { en: "discard|discarded the drop zone of {show}", zh: "丢弃{show}的坠落区" } },
  },
});
