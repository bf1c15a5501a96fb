import { defineStrings } from "#ui/language/strings.ts";

export const accessStrings = defineStrings(
  {
    barred: {
      operator: "Only an operator or an admin can do this.",
      admin: "Only an admin can do this.",
      hold: (name: string) => `Only ${name} can run the show now. Ask for control.`,
      review: "This acts on the live stage. Go back to the present first.",
      lock: (name: string) => `${name} has locked the show.`,
    },
    roles: { viewer: "Viewer", operator: "Operator", admin: "Admin", unknown: "Unknown role" },
  },
  {
    barred: {
      operator: "只有操作员或管理员可以执行此操作。",
      admin: "只有管理员可以执行此操作。",
      hold: (name) => `目前只有 ${name} 能操作播放，请先请求控制权。`,
      review: "此操作作用于实时舞台，请先回到当前。",
      lock: (name) => `${name} 已锁定表演。`,
    },
    roles: { viewer: "观看者", operator: "操作员", admin: "管理员", unknown: "未知角色" },
  },
);
