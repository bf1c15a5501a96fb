import { defineMessages } from "../messages/define-messages.ts";

export const simulatorProblems = defineMessages({
  simulatorBehind: {
    severity: "warning",
    en: "The simulator cannot keep up with the clock and skips time, so its result is not exact. Lower the rate, or simulate fewer drones.",
    zh: "模拟器跟不上时钟，正在跳过部分时间，结果不再精确。请降低播放速率，或减少模拟的无人机数量。",
  },
});
