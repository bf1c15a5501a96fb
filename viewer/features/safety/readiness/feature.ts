import type { Feature } from "#scene/feature.ts";
import { defineStrings } from "#ui/language/strings.ts";
import { lazy } from "#ui/widgets/lazy.tsx";
import { panelStateOf, type Request, type TabId } from "./panel-state.ts";

/** Apart from the panel's strings, which load only with the panel. */
const strings = defineStrings(
  {
    find: "Find the drones that are not ready",
    override: "Override a reason, or withdraw an override",
    tolerances: "Set the slot tolerances",
    edit: "Edit the checklist",
    signOff: "Tick the checklist and sign off",
    reset: "Reset the checklist for the next flight",
    print: "Print the readiness sheet",
  },
  {
    find: "查找未就绪的无人机",
    override: "豁免问题或撤回豁免",
    tolerances: "设置机位容差",
    edit: "编辑检查单",
    signOff: "勾选检查单并签字",
    reset: "为下一次飞行重置检查单",
    print: "打印就绪状态表",
  },
);

export const readiness: Feature = ({ session }) => ({
  panels: { readiness: lazy(async () => (await import("./readiness-panel.tsx")).ReadinessPanel) },
  actions() {
    const state = panelStateOf(session);
    const open = (tab: TabId, wish?: { request?: Request; edits?: boolean }) => (): void => {
      state.tab.value = tab;
      state.request.value = wish?.request;
      state.isEditingChecklist.value = !!wish?.edits;
      session.layout.enter("preflight");
      session.layout.show("readiness");
    };
    const text = strings();
    return [
      { label: text.find, run: open("reasons", { request: "find" }) },
      { label: text.override, needs: "overrideReason", run: open("reasons") },
      { label: text.tolerances, needs: "patchSlotTolerances", run: open("slots") },
      { label: text.edit, needs: "patchChecklistItem", run: open("checklist", { edits: true }) },
      { label: text.signOff, needs: "signOff", run: open("checklist") },
      { label: text.reset, needs: "resetReadiness", run: open("checklist") },
      { label: text.print, run: open("reasons", { request: "print" }) },
    ];
  },
});
