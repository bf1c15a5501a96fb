import { defineMessages } from "./define-messages.ts";

/** The checklist, overrides and signing off. */
export const readinessMessages = defineMessages({
  crewActionMissing: { en: "Say what to do to the pre-flight check.", zh: "请说明要对飞行前检查执行的操作。" },
  checklistFull: {
    en: "The checklist can have {most} items. Remove one first.",
    zh: "检查单最多只能有 {most} 项。请先删除一项。",
  },
  checklistItemRepeated: {
    en: "The checklist has “{text}” already. Use that item, or word this one differently.",
    zh: "检查单中已有“{text}”。请使用该项，或换一种写法。",
  },
  noSuchChecklistItem: {
    en: "That item is not on the checklist. Someone may have removed it.",
    zh: "检查单中没有该项，可能已被他人删除。",
  },
  tooManyOverrides: {
    en: "There can be {most} overrides. Withdraw some, and override several drones at once.",
    zh: "最多只能有 {most} 条豁免。请撤回一些，并一次豁免多架无人机。",
  },
  reasonNotOverridable: {
    en: "Only a warning or a fault of a drone can be overridden. Mend this one, or sign off as it stands.",
    zh: "只能豁免无人机的警告或故障。请解决此问题，或按现状签字。",
  },
  groundingNotOverridable: {
    en: "A grounding cannot be overridden. Release the aircraft in the Logbook.",
    zh: "停飞不能豁免。请在“履历”中解除停飞。",
  },
  reasonNotStanding: {
    en: "These drones do not have that reason now, or it is overridden already: {ids}. Look again.",
    zh: "以下无人机目前没有该问题，或已被豁免：{ids}。请重新查看。",
  },
  noSuchOverride: {
    en: "There is no such override. It may have been withdrawn, or have run out.",
    zh: "该豁免不存在，可能已被撤回或已过期。",
  },
  signOffNeedsTicks: {
    en: "Items of the checklist that are not ticked: {count}. Tick them before you sign off.",
    zh: "检查单中还有 {count} 项未勾选。请先勾选，再签字。",
  },
  signOffOvertaken: {
    en: "Things have changed since you looked: {ready} ready, {notReady} not, {unknown} unknown. Look again, then sign off.",
    zh: "情况已有变化：{ready} 架就绪，{notReady} 架未就绪，{unknown} 架未知。请重新查看后再签字。",
  },
});
