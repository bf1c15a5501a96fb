import { defineStrings } from "#ui/language/strings.ts";

export const strings = defineStrings(
  {
    review: (name: string) => `Review “${name}”`,
    onThisStation: "On this station only",
    backKey: "Review: back to the present",
    playOrPause: "Review: play or pause",
    pause: "Review: pause",
    step: "Review: one frame back or on",
    eventBeside: "Review: the event before or after",
  },
  {
    review: (name) => `复盘“${name}”`,
    onThisStation: "仅在本工作站",
    backKey: "复盘：回到当前",
    playOrPause: "复盘：播放或暂停",
    pause: "复盘：暂停",
    step: "复盘：后退或前进一帧",
    eventBeside: "复盘：上一个或下一个事件",
  },
);
