import { defineStrings } from "./strings.ts";

export const commonStrings = defineStrings(
  {
    close: "Close",
    cancel: "Cancel",
    unchanged: (reason: string) => `Nothing was changed. ${reason}`,
    space: "Space",
    unanswered: "Swarmstage did not answer.",
    noAnswer: "Swarmstage did not answer. Check the connection, and whether the change was made.",
    unknownOffline: "This is unknown until the connection is back.",
    unreadable: (reason: string) => `This cannot be read (${reason}). Trying again.`,
    save: "Save",
    notLoaded: "This part of the console could not be loaded. Reload the page once Swarmstage is reachable.",
    reload: "Reload",
  },
  {
    close: "关闭",
    cancel: "取消",
    unchanged: (reason) => `未作任何更改。${reason}`,
    space: "空格",
    unanswered: "Swarmstage 没有响应。",
    noAnswer: "Swarmstage 没有响应。请检查连接，并确认更改是否已生效。",
    unknownOffline: "连接恢复之前无法得知。",
    unreadable: (reason) => `无法读取（${reason}），正在重试。`,
    save: "保存",
    notLoaded: "无法加载控制台的这一部分。请在能连上 Swarmstage 后重新加载页面。",
    reload: "重新加载",
  },
);
