import { defineProblem } from "./definition.ts";

export const CLOCK_PROBLEMS = {
  followedClockSilent: defineProblem({
    severity: "warning",
    en: () => "The clock that the show follows has fallen silent, so the show clock runs on by itself. Check the link.",
    zh: () => "所跟随的时钟已无信号，表演时钟正在自行运行。请检查链路。",
  }),
  planUnavailable: defineProblem<"reason">({
    severity: "warning",
    en: ({ reason }) => `The recording plays without its plan, which cannot be opened. ${reason}`,
    zh: ({ reason }) => `无法打开该录制对应的计划，回放时不作对比。请排除原因后重新加载。原因：${reason}`,
  }),
};
