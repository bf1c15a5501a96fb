import { defineStrings } from "./strings.ts";

export const qualityStrings = defineStrings(
  {
    quality: "Picture quality",
    levels: { auto: "Automatic", low: "Low", medium: "Medium", high: "High" },
    drawnAt: (choice: string, level: string) => `${choice} (now ${level})`,
  },
  {
    quality: "画质",
    levels: { auto: "自动", low: "低", medium: "中", high: "高" },
    drawnAt: (choice, level) => `${choice}（当前：${level}）`,
  },
);
