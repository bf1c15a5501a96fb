import { defineStrings } from "#ui/language/strings.ts";

export const strings = defineStrings(
  {
    noProblems: "No problems. Anything that needs you is listed here, with what to do.",
    problemsUnknown: "Problems are unknown until the connection is back.",
    severities: { info: "Note", warning: "Warning", error: "Error" },
    acknowledge: "Acknowledge",
    acknowledged: "Acknowledged",
  },
  {
    noProblems: "没有问题。需要处理的事项及处理方法会列在这里。",
    problemsUnknown: "连接恢复之前，无法得知是否有问题。",
    severities: { info: "提示", warning: "警告", error: "错误" },
    acknowledge: "确认",
    acknowledged: "已确认",
  },
);
