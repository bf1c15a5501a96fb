import { defineStrings } from "#ui/language/strings.ts";

export const strings = defineStrings(
  {
    show: "Show pyro",
    planned: "Pyro in blue is the plan. Whether it fires is not observed.",
    unloaded: "The pyro could not be loaded. Trying again…",
    tooMany: "Too much pyro burns at once: some is not drawn.",
  },
  {
    show: "显示烟火",
    planned: "蓝色烟火仅为计划效果，是否实际点火并未观测。",
    unloaded: "烟火未能加载，正在重试…",
    tooMany: "同时燃放的烟火过多，部分未绘制。",
  },
);
