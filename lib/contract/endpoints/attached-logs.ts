import { defineEndpoints, SHOW_EDIT } from "./define-endpoints.ts";

/** An aircraft's own log, attached to its drone in a recording. */
export const attachedLogEndpoints = defineEndpoints("Recordings", {
  getDroneLog: {
    route: "GET /shows/:id/drones/:droneId/log",
    summary: "The onboard log that is attached to a drone of a recording",
    details: "`{ log: { filename, alignedBy, clockErrorS, misfitM, notes } }`, or a null `log`, as all of these answer",
    role: "viewer",
    schemas: (s) => ({ params: { droneId: s.droneIdText }, output: s.droneLog }),
  },
  attachDroneLog: {
    route: "PUT /shows/:id/drones/:droneId/log",
    summary: "Attach a drone's onboard log, in place of any other",
    details: "The body is a `.bin`, `.log` or `.ulg`. See [attaching a log](review.md#attaching-a-log)",
    ...SHOW_EDIT,
    bodyMode: "file",
    schemas: (s) => ({ params: { droneId: s.droneIdText }, query: s.attachLogQuery, output: s.droneLog }),
    audit: { attachLog: { en: "attach|attached an onboard log to {show}", zh: "为{show}附加机载日志" } },
  },
  removeDroneLog: {
    route: "DELETE /shows/:id/drones/:droneId/log",
    summary: "Remove a drone's onboard log",
    ...SHOW_EDIT,
    schemas: (s) => ({ params: { droneId: s.droneIdText }, output: s.droneLog }),
    audit: { removeLog: { en: "remove|removed an onboard log from {show}", zh: "从{show}移除机载日志" } },
  },
});
