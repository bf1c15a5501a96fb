import { defineEndpoints, SETTING } from "./define-endpoints.ts";

/** Whoever walks the grid does not hold the transport, and works on while the show is locked. */
const ON_THE_GRID = { role: "operator" } as const;
const CHECKLIST_EDIT = { role: "operator", barredBy: "lock" } as const;

/** Every command answers with the readiness as it then is. */
export const readinessEndpoints = defineEndpoints("Pre-flight", {
  getReadiness: {
    route: "GET /readiness",
    summary: "Whether the fleet may fly",
    role: "viewer",
    schemas: (s) => ({ output: s.readiness }),
  },
  pollReadiness: {
    route: "GET /readiness/changes",
    summary: "The same, if it has changed",
    details: "`{ readiness }`, which is null while its `tag` is `since`. It may be half a second old",
    role: "viewer",
    schemas: (s) => ({
      query: s.z.object({ since: s.z.string().optional().describe("The tag of the last answer") }),
      output: s.z.object({ readiness: s.readiness.nullable() }),
    }),
  },
  patchSlotTolerances: {
    route: "PATCH /readiness/tolerances",
    summary: "Change how exactly aircraft must stand on their slots",
    ...SETTING,
    schemas: (s) => ({ body: s.slotTolerancesChange, output: s.readiness }),
    audit: { changeSlotTolerances: { en: "change|changed the slot tolerances", zh: "更改机位容差" } },
  },
  addChecklistItem: {
    route: "POST /readiness/checklist",
    summary: "Add an item at the end of the checklist",
    details: "409 if it has that text already",
    ...CHECKLIST_EDIT,
    schemas: (s) => ({ body: s.newChecklistItem, output: s.readiness }),
    audit: { addChecklistItem: { en: "add|added a checklist item[: “{item}”]", zh: "添加检查项[“{item}”]" } },
  },
  patchChecklistItem: {
    route: "PATCH /readiness/checklist/:id",
    summary: "Rename or move an item",
    details: "Another text takes its tick away",
    ...CHECKLIST_EDIT,
    schemas: (s) => ({ body: s.checklistItemChange, output: s.readiness }),
    audit: {
      changeChecklistItem: {
        en: "change|changed a checklist item[: “{item}”][, to “{newText}”]",
        zh: "更改检查项[“{item}”][为“{newText}”]",
      },
    },
  },
  deleteChecklistItem: {
    route: "DELETE /readiness/checklist/:id",
    summary: "Remove an item",
    ...CHECKLIST_EDIT,
    schemas: (s) => ({ output: s.readiness }),
    audit: { deleteChecklistItem: { en: "remove|removed a checklist item[: “{item}”]", zh: "删除检查项[“{item}”]" } },
  },
  tickChecklistItem: {
    route: "PUT /readiness/checklist/:id/tick",
    summary: "Tick an item",
    details: "One that is ticked keeps its first name and time",
    ...ON_THE_GRID,
    schemas: (s) => ({ output: s.readiness }),
    audit: { tickChecklistItem: { en: "tick|ticked a checklist item[: “{item}”]", zh: "勾选检查项[“{item}”]" } },
  },
  untickChecklistItem: {
    route: "DELETE /readiness/checklist/:id/tick",
    summary: "Take its tick away",
    ...ON_THE_GRID,
    schemas: (s) => ({ output: s.readiness }),
    audit: {
      untickChecklistItem: { en: "untick|unticked a checklist item[: “{item}”]", zh: "取消勾选检查项[“{item}”]" },
    },
  },
  overrideReason: {
    route: "POST /readiness/overrides",
    summary: "Let drones fly in spite of a reason",
    details: "409 unless each of them has that reason now, and it has `canOverride`",
    ...ON_THE_GRID,
    schemas: (s) => ({ body: s.overrideRequest, output: s.readiness }),
    audit: {
      overrideReason: {
        en: "override|overrode a reason[, “{reason}”,] for {drones}[, noting “{note}”]",
        zh: "豁免{drones}的问题[“{reason}”][，备注“{note}”]",
      },
    },
  },
  withdrawOverride: {
    route: "DELETE /readiness/overrides/:id",
    summary: "Withdraw an override",
    ...ON_THE_GRID,
    schemas: (s) => ({ output: s.readiness }),
    audit: {
      withdrawOverride: {
        en: "withdraw|withdrew the override[ of “{reason}”] for {drones}",
        zh: "撤回对{drones}的问题[“{reason}”]的豁免",
      },
    },
  },
  signOff: {
    route: "PUT /readiness/sign-off",
    summary: "Sign off what you saw",
    details: "409 if the verdict or the counts are now different, or an item is not ticked. It replaces any before it",
    ...ON_THE_GRID,
    schemas: (s) => ({ body: s.signOffRequest, output: s.readiness }),
    audit: {
      signOff: {
        en: "sign|signed off the pre-flight check[ as “{verdict}”][, with {ready} ready][, {notReady} not][ and {unknown} unknown]",
        zh: "签署飞行前检查[，结论为“{verdict}”][，{ready} 架就绪][，{notReady} 架未就绪][，{unknown} 架未知]",
      },
    },
  },
  withdrawSignOff: {
    route: "DELETE /readiness/sign-off",
    summary: "Withdraw the sign-off",
    ...ON_THE_GRID,
    schemas: (s) => ({ output: s.readiness }),
    audit: { withdrawSignOff: { en: "withdraw|withdrew the pre-flight sign-off", zh: "撤回飞行前检查的签字" } },
  },
  resetReadiness: {
    route: "POST /readiness/reset",
    summary: "Clear the ticks, the overrides and the sign-off for the next flight",
    details: "The checklist's items stay",
    ...ON_THE_GRID,
    bodyMode: "ignored",
    schemas: (s) => ({ output: s.readiness }),
    audit: {
      resetReadiness: {
        en: "clear|cleared the pre-flight check for the next flight",
        zh: "为下一次飞行清空飞行前检查",
      },
    },
  },
});
