import { defineEndpoints } from "./define-endpoints.ts";

export const programmeEndpoints = defineEndpoints("Programme", {
  getProgramme: {
    route: "GET /programme",
    summary: "What the programme shows, and where",
    details: "`{ source, view, screens }`, each screen `{ id, name, address, state, background }`",
    role: "viewer",
    schemas: (s) => ({ output: s.programme }),
  },
  patchProgramme: {
    route: "PATCH /programme",
    summary: "Change it on every screen",
    details: "`source` is `fleet` or `plan`. `view` has `camera`, `director` or `track`, and is replaced whole",
    role: "operator",
    schemas: (s) => ({ body: s.programmeChange, output: s.programme }),
    audit: {
      changeProgramme: { en: "change|changed the programme", zh: "更改节目画面" },
      aimProgramme: { en: "change|changed the programme's camera", zh: "更改节目画面的镜头" },
      programmeToFleet: { en: "switch|switched the programme to the fleet", zh: "将节目画面切换为机群" },
      programmeToPlan: { en: "switch|switched the programme to the plan", zh: "将节目画面切换为计划" },
    },
  },
});
