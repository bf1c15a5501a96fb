import { defineStrings } from "#ui/language/strings.ts";

export const showStrings = defineStrings(
  {
    interrupt: {
      question: "Stop the show that is playing?",
      consequence: "Loading a show stops it, for every station.",
    },
    kinds: { curves: "Curves", recording: "Recording", unknown: "Unknown kind" },
    deleteConsequence: "It is removed from the disk, for every station. This cannot be undone.",
  },
  {
    interrupt: { question: "停止正在播放的表演？", consequence: "加载表演会停止当前播放，对所有工作站生效。" },
    kinds: { curves: "曲线", recording: "录制", unknown: "未知类型" },
    deleteConsequence: "它将从磁盘上删除，对所有工作站生效，且无法撤销。",
  },
);
