import { defineEndpoints, LIBRARY_EDIT, SETTING } from "./define-endpoints.ts";

export const demoEndpoints = defineEndpoints("Shows", {
  addDemoShow: {
    route: "POST /demo/show",
    summary: "Store the demo as a show, with its pyro, cameras and DMX take",
    details: "See [the demo](getting-started.md#make-a-video-of-the-demo)",
    ...LIBRARY_EDIT,
    status: 201,
    schemas: (s) => ({ body: s.demoShowRequest.nullish(), output: s.showSummary }),
    audit: { addDemoShow: { en: "add|added the demo to the library", zh: "将演示添加到表演库" } },
  },
  addDemoRig: {
    route: "POST /demo/rig",
    tag: "Rig",
    summary: "Give the site the demo's rig",
    details: "409 if it has a rig",
    ...SETTING,
    status: 201,
    schemas: (s) => ({ body: s.demoRigRequest.nullish(), output: s.rigSummary }),
    audit: { addDemoRig: { en: "add|added the demo's rig", zh: "添加演示的灯光系统" } },
  },
});
