import { defineStrings } from "#ui/language/strings.ts";

export const strings = defineStrings(
  {
    title: "Onboard log",
    none: "Attach this aircraft's .bin, .log or .ulg to fill in what the recording missed. The recording's own values stay as they are.",
    attach: "Attach a log…",
    replace: "Replace…",
    working: "Aligning the log…",
    remove: "Remove",
    confirmRemove: { question: "Remove this log?", consequence: "The plots lose what it filled in." },
  },
  {
    title: "机载日志",
    none: "附加此飞行器的 .bin、.log 或 .ulg 文件，以补全录制中缺失的内容。录制本身的数值保持不变。",
    attach: "附加日志…",
    replace: "替换…",
    working: "正在对齐日志…",
    remove: "移除",
    confirmRemove: { question: "要移除此日志吗？", consequence: "曲线图中由它补全的内容将消失。" },
  },
);
