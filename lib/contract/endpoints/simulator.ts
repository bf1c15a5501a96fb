import { defineEndpoints, TRANSPORT_COMMAND } from "./define-endpoints.ts";

export const simulatorEndpoints = defineEndpoints("Simulator", {
  getSimulator: {
    route: "GET /simulator",
    summary: "Its conditions, drones and failures",
    role: "viewer",
    schemas: (s) => ({ output: s.simulator }),
  },
  patchSimulator: {
    route: "PATCH /simulator",
    summary: "Change the airframe or the weather",
    details: "They are stored",
    role: "operator",
    touches: "rehearsal",
    schemas: (s) => ({ body: s.conditionsChange, output: s.simulator }),
    audit: { changeConditions: { en: "change|changed the simulated conditions", zh: "更改仿真条件" } },
  },
  addFailure: {
    route: "POST /simulator/failures",
    summary: "Make drones fail, now or at a show time",
    details: "One with a time happens on every pass",
    role: "operator",
    touches: "rehearsal",
    schemas: (s) => ({ body: s.failureOrder, output: s.simulator }),
    audit: { addFailure: { en: "simulate|simulated a failure of {drones}", zh: "模拟{drones}的故障" } },
  },
  deleteFailure: {
    route: "DELETE /simulator/failures/:id",
    summary: "Take a failure off the list",
    role: "operator",
    touches: "rehearsal",
    schemas: (s) => ({ output: s.simulator }),
    audit: { deleteFailure: { en: "remove|removed a simulated failure of {drones}", zh: "移除{drones}的模拟故障" } },
  },
  getRehearsal: {
    route: "GET /rehearsal",
    summary: "The rehearsal under way",
    details: "`{ showId, bindingId, recordingId }`",
    role: "viewer",
    schemas: (s) => ({ output: s.rehearsal }),
  },
  startRehearsal: {
    route: "POST /rehearsal",
    summary: "Fly a show in the simulator",
    details: "Loads it for comparing, gives its drones to the simulator, and plays",
    ...TRANSPORT_COMMAND,
    schemas: (s) => ({ body: s.rehearsalRequest, output: s.rehearsal }),
    audit: { startRehearsal: { en: "start|started a rehearsal of {show}", zh: "开始彩排{show}" } },
  },
  // It releases the rehearsal's binding, so the handler applies the checks of `unbind`.
  endRehearsal: {
    route: "DELETE /rehearsal",
    summary: "End it",
    details: "Answers with the rehearsal that has ended",
    role: "operator",
    schemas: (s) => ({ output: s.rehearsal }),
    audit: {
      endRehearsal: { en: "end|ended any rehearsal", zh: "结束可能正在进行的彩排" },
      endRehearsalOf: { en: "end|ended the rehearsal of {show}", zh: "结束{show}的彩排" },
    },
  },
});
