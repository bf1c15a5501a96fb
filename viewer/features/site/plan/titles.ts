import { defineStrings } from "#ui/language/strings.ts";

/** What is said before the plan view's code has loaded. */
export const planTitles = defineStrings(
  {
    plan: "Plan view",
    detail: "The site from above, north up, with a ruler",
    moveShow: "Move the show on the map",
    panKeys: "Plan view: pan",
    zoomKeys: "Plan view: zoom",
  },
  {
    plan: "平面图",
    detail: "从正上方查看场地，上北下南，可测距",
    moveShow: "在地图上移动表演",
    panKeys: "平面图：平移",
    zoomKeys: "平面图：缩放",
  },
);
