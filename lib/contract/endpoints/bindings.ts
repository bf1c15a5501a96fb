import { defineEndpoints } from "./define-endpoints.ts";

export const bindingEndpoints = defineEndpoints("Ownership", {
  getBackends: {
    route: "GET /backends",
    summary: "The registered backends",
    details: "`{ backends }`",
    role: "viewer",
    schemas: (s) => ({ output: s.z.object({ backends: s.z.array(s.backend) }) }),
  },
  getBindings: {
    route: "GET /bindings",
    summary: "Who drives which drones",
    details: "`{ bindings }`",
    role: "viewer",
    schemas: (s) => ({ output: s.z.object({ bindings: s.z.array(s.binding) }) }),
  },
  bind: {
    route: "POST /bindings",
    summary: "Give drones to a backend, all or none",
    details: "Answers with the binding",
    role: "operator",
    touches: "drones",
    status: 201,
    schemas: (s) => ({ body: s.bindRequest, output: s.binding }),
    audit: { bind: { en: "bind|bound {drones}[ to the backend {backend}]", zh: "绑定{drones}[到后端 {backend}]" } },
  },
  // The handler also checks who made the binding, and the hold if it is a playback's or a rehearsal's.
  unbind: {
    route: "DELETE /bindings/:id",
    summary: "Give them back",
    details: "Answers with the binding",
    role: "operator",
    schemas: (s) => ({ output: s.binding }),
    audit: {
      unbind: {
        en: "release|released {drones}[ from the backend {backend}]",
        zh: "解除{drones}[与后端 {backend} ]的绑定",
      },
    },
  },
});
