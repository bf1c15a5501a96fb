import { defineStrings } from "#ui/language/strings.ts";

export const strings = defineStrings(
  {
    fit: "Fit to the fleet",
    hint: "Finds the position and bearing from the aircraft as they stand, and shows the result first",
    bearing: (deg: string) => `Bearing ${deg}°`,
    summary: (deg: string, count: string, residualM: string) =>
      `Bearing ${deg}°. Aircraft on slots: ${count}. Residual ${residualM} m.`,
    byHeadings: "It fits in several ways; the aircraft's headings chose this one.",
    emptySlots: (count: string, ids: string) => `Slots without an aircraft (${count}): ${ids}`,
    spareAircraft: (count: string, ids: string) => `Aircraft without a slot (${count}): ${ids}`,
    apply: "Place and fill the slots",
    cancel: "Cancel",
    applied: "The show is placed, and its slots are filled.",
  },
  {
    fit: "对齐到机群",
    hint: "根据飞行器的实际位置求出位置和方位角，并先显示结果",
    bearing: (deg: string) => `方位角 ${deg}°`,
    summary: (deg: string, count: string, residualM: string) =>
      `方位角 ${deg}°。在机位上的飞行器 ${count} 架。残差 ${residualM} 米。`,
    byHeadings: "有多种对齐方式，已根据飞行器的朝向选定这一种。",
    emptySlots: (count: string, ids: string) => `没有飞行器的机位（${count}）：${ids}`,
    spareAircraft: (count: string, ids: string) => `没有机位的飞行器（${count}）：${ids}`,
    apply: "摆放并填充机位",
    cancel: "取消",
    applied: "表演已摆放，机位已填充。",
  },
);
