import { defineEndpoints, SHOW_EDIT } from "./define-endpoints.ts";

/** A show's slot table, and a recording's plan. */
export const planEndpoints = defineEndpoints("Comparison", {
  getSlots: {
    route: "GET /shows/:id/slots",
    summary: "Which aircraft flies each slot",
    details: "`{ slots: [{ slot, aircraftId }], warnings }`, as all of these answer",
    role: "viewer",
    schemas: (s) => ({ output: s.slotTable }),
  },
  setSlots: {
    route: "PUT /shows/:id/slots",
    summary: "Replace its slot table",
    details: "An empty list clears it",
    ...SHOW_EDIT,
    schemas: (s) => ({ body: s.slotsChange, maxBodyBytes: s.SLOT_TABLE_LIMIT_BYTES, output: s.slotTable }),
    audit: { setSlots: { en: "set|set the slots of {show}", zh: "设置{show}的机位" } },
  },
  fillSlotsByPosition: {
    route: "POST /shows/:id/slots/nearest",
    summary: "Fill its slots by position",
    details: "Replaces the table by where the live drones stand",
    ...SHOW_EDIT,
    schemas: (s) => ({ body: s.nearestRequest.nullish(), output: s.slotTable }),
    audit: { fillSlots: { en: "fill|filled the slots of {show} by position", zh: "按位置填充{show}的机位" } },
  },
  fitToFleet: {
    route: "POST /shows/:id/placement/fit",
    summary: "Place it on the fleet as that stands, and fill its slots",
    details: "`{ placement, residualM, unmatchedSlots, unmatchedIds, matched, decidedBy, choice, warnings }`",
    ...SHOW_EDIT,
    schemas: (s) => ({ body: s.fitRequest.nullish(), output: s.fleetFit }),
    audit: { fitToFleet: { en: "fit|fitted {show} to the fleet", zh: "将{show}对齐到机群" } },
  },
  previewFleetFit: {
    route: "GET /shows/:id/placement/fit",
    summary: "A dry run of that",
    details: "The same answer or refusal, and nothing changes",
    role: "viewer",
    schemas: (s) => ({ query: s.fitRequest, output: s.fleetFit }),
  },
  importSlots: {
    route: "POST /shows/:id/slots/import",
    summary: "Fill its slots from a CSV",
    details:
      "The body, of up to 8 MiB, replaces the table. The query may give its [`encoding`](reference/formats.md#text-encodings)",
    ...SHOW_EDIT,
    bodyMode: "file",
    schemas: (s) => ({ query: s.slotFileOptions, output: s.slotTable }),
    audit: { importSlots: { en: "import|imported the slots of {show}", zh: "导入{show}的机位" } },
  },
  getRecordingPlan: {
    route: "GET /shows/:id/plan",
    summary: "The show that a recording flew",
    details: "`{ showId, offsetS }`. `offsetS` is the plan's time at the recording's start, by the clock's last run",
    role: "viewer",
    schemas: (s) => ({ output: s.recordingPlan }),
  },
  setRecordingPlan: {
    route: "PUT /shows/:id/plan",
    summary: "Set the show that a recording flew",
    details: "By hand, as for an imported `.tlog`. A null `showId` takes it away",
    ...SHOW_EDIT,
    schemas: (s) => ({ body: s.recordingPlan, output: s.recordingPlan }),
    audit: { setPlan: { en: "change|changed the plan of {show}[ to “{plan}”]", zh: "更改{show}的计划[为“{plan}”]" } },
  },
});
