import { PERMIT_TERMS } from "#contract/messages/permit-terms.ts";
import { defineStrings } from "#ui/language/strings.ts";

export const strings = defineStrings(
  {
    ...PERMIT_TERMS.en,
    show: "Show",
    noShows: "Import a show and place it. Its volumes and its permit pack are made here.",
    measuring: "Measuring the flight…",
    inputsHint: "An empty field follows the show or the Annex, and shows that value in grey.",
    between: (label: string, min: number, max: number) => `${label}: write a number from ${min} to ${max}.`,
    flown: "The show flies",
    toAudience: "Nearest audience",
    viewFromAbove: "View from above",
    addFence: "Add the geofence",
    addFenceHint: "Adds the hull and its margin to the show's fences, in place of one that was added before",
    fenceAdded: "The geofence is among the show's fences.",
    pack: "Permit pack",
    packHint: "One ZIP: the document to print, the KMZ, the geofence and the take-off sheet",
    making: "Making the download",
  },
  {
    ...PERMIT_TERMS.zh,
    show: "表演",
    noShows: "请先导入并摆放表演，然后在此生成各空域和许可材料包。",
    measuring: "正在测量飞行范围…",
    inputsHint: "留空的字段取表演实际值或附件默认值，并以灰色显示。",
    between: (label, min, max) => `${label}：请输入 ${min} 到 ${max} 之间的数字。`,
    flown: "表演实际值",
    toAudience: "最近的观众区",
    viewFromAbove: "俯视",
    addFence: "添加地理围栏",
    addFenceHint: "将飞行凸包及其余量加入表演的围栏，并替换先前添加的那一个",
    fenceAdded: "地理围栏已加入表演的围栏。",
    pack: "许可材料包",
    packHint: "一个 ZIP 文件：可打印的文档、KMZ、地理围栏和起飞点位表",
    making: "正在生成下载文件",
  },
);
