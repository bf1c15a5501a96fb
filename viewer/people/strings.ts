import { defineStrings } from "../language/strings.ts";

export const strings = defineStrings(
  {
    title: "Venue",
    tabs: { stations: "Stations", people: "People", control: "Control", log: "Log" },
    barred: {
      operator: "Only an operator or an admin can do this.",
      admin: "Only an admin can do this.",
      hold: (name: string) => `${name} holds the transport.`,
      lock: (name: string) => `${name} has locked the show.`,
    },
  },
  {
    title: "场地",
    tabs: { stations: "工作站", people: "人员", control: "控制", log: "日志" },
    barred: {
      operator: "只有操作员或管理员可以执行此操作。",
      admin: "只有管理员可以执行此操作。",
      hold: (name) => `${name} 持有播放控制权。`,
      lock: (name) => `${name} 已锁定表演。`,
    },
  },
);
