import { defineMessages } from "../messages/define-messages.ts";

/** What is reported about the limits in force themselves. */
export const limitProblems = defineMessages({
  fencesNotUnderstood: {
    severity: "warning",
    en: "A height or a shape in the file of these fences was not understood, so they may not be as it meant them: {names}. Edit each under Safety, Limits, and finish it.",
    zh: "以下围栏的文件中有未能识别的高度或形状，围栏可能与文件原意不符：{names}。请在“安全 › 限值”中逐个编辑并完成。",
  },
  fencesUnplaced: {
    severity: "error",
    en: "These fences are not being checked, since they are given on Earth and there is no anchor: {names}. Set the anchor.",
    zh: "以下围栏以经纬度给出，但目前没有锚点，因此未被检查：{names}。请设置锚点。",
  },
  showLimitsUnconfirmed: {
    severity: "warning",
    en: "The sequencer does not tell which show is compared, so the limits of the last one stay in force. Start the sequencer, or read its log.",
    zh: "sequencer 未告知正在比对哪个表演，因此上一个表演的限值继续生效。请启动 sequencer，或查看其日志。",
  },
});
