import { defineMessages } from "../messages/define-messages.ts";

export const clockProblems = defineMessages({
  followedClockSilent: {
    severity: "warning",
    en: "The clock that the show follows has fallen silent, so the show clock runs on by itself. Check the link.",
    zh: "所跟随的时钟已无信号，表演时钟正在自行运行。请检查链路。",
  },
  timecodeOff: {
    severity: "warning",
    en: "The show is set to follow timecode, but timecode is off. An admin can turn it on in the Venue panel.",
    zh: "表演已设为跟随时间码，但时间码接收未开启。管理员可在“场地”面板中开启。",
  },
  timecodePortUnavailable: {
    severity: "error",
    en: "Timecode cannot be received. {reason} Once the port is free, turn timecode off and on.",
    zh: "无法接收时间码。请释放端口后关闭再开启该功能，或在“场地”面板中更改端口或地址。原因：{reason}",
  },
  oscPortUnavailable: {
    severity: "error",
    en: "OSC cannot be received. {reason} Once the port is free, turn OSC off and on.",
    zh: "无法接收 OSC。请释放端口后关闭再开启该功能，或在“场地”面板中更改端口或地址。原因：{reason}",
  },
  oscRefused: {
    severity: "warning",
    en: "OSC messages were refused ({count:grouped}), the last from {sender}. {reason}",
    zh: "已拒绝 {count:grouped} 条 OSC 消息，最近一条来自 {sender}。原因：{reason}",
  },
  planUnavailable: {
    severity: "warning",
    en: "The recording plays without its plan, which cannot be opened. {reason}",
    zh: "无法打开该录制对应的计划，回放时不作对比。请排除原因后重新加载。原因：{reason}",
  },
});
