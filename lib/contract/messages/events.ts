import { defineMessages } from "./define-messages.ts";

/** What happened during a recording. `describeEvent` words every kind of event. */
export const eventMessages = defineMessages({
  aircraftSaid: { en: "{text}", zh: "{text}" },
  modeChanged: { en: "The flight mode changed from {from} to {to}.", zh: "飞行模式由{from}变为{to}。" },
  cuePassed: { en: "“{show}” passed the cue “{cue}”.", zh: "“{show}”经过提示点“{cue}”。" },
  dataMissing: { en: "Data is missing: {cause}.", zh: "数据缺失：{cause}。" },
  eventsLeftOut: {
    en: "Too much happened at once, and {count:grouped} {count:event was|events were} not recorded.",
    zh: "同时发生的事件过多，有 {count:grouped} 个未被记录。",
  },
  problemChanged: {
    en: "{problem}",
    zh: "{problem}",
    by: "change",
    cases: {
      grown: { en: "Worse: {problem}", zh: "加重：{problem}" },
      eased: { en: "Cleared for some drones: {problem}", zh: "部分无人机已解除：{problem}" },
      forgotten: { en: "No longer reported after a restart: {problem}", zh: "重启后不再报告：{problem}" },
      cleared: { en: "Cleared: {problem}", zh: "已解除：{problem}" },
    },
  },
  preflightStood: { en: "Before the recording, at {time}: {command}", zh: "录制开始前（{time}）：{command}" },
  signOffOutdated: {
    en: "The pre-flight sign-off no longer held when the recording began.",
    zh: "录制开始时，飞行前检查的签字已失效。",
  },
  preflightUnknown: {
    en: "It is not known whether the pre-flight check was signed off: the control service did not answer.",
    zh: "无法得知飞行前检查是否已签字：control 服务无响应。",
  },
});
