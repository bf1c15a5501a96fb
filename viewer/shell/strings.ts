import { defineStrings } from "../language/strings.ts";

export const strings = defineStrings(
  {
    stage: "The stage, in 3D",
    close: "Close",
    cancel: "Cancel",
    keys: "Keys",
    panels: "Panels",
    unchanged: (reason: string) => `Nothing was changed. ${reason}`,
    overtaken: "Someone else changed this show first, so your change was not saved. Look at theirs, then try again.",
    space: "Space",
    noAnswer: "Swarmstage did not answer. Check the connection, and whether the change was made.",
    unknownOffline: "This is unknown until the connection is back.",
    unreadable: (reason: string) => `This cannot be read (${reason}). Trying again.`,
    hidePanels: "Hide or show all panels",
    showPanels: "Show panels",
    benchmark: "Measure this machine's frame rate",
    gestures:
      "Drag to orbit. Right-drag, or drag with two fingers, to pan. Scroll or pinch to zoom. Click a drone to inspect it.",
  },
  {
    stage: "三维舞台",
    close: "关闭",
    cancel: "取消",
    keys: "快捷键",
    panels: "面板",
    unchanged: (reason) => `未作任何更改。${reason}`,
    overtaken: "其他人已先修改了此表演，您的更改未保存。请查看对方的更改后重试。",
    space: "空格",
    noAnswer: "Swarmstage 没有响应。请检查连接，并确认更改是否已生效。",
    unknownOffline: "连接恢复之前无法得知。",
    unreadable: (reason) => `无法读取（${reason}），正在重试。`,
    hidePanels: "隐藏或显示所有面板",
    showPanels: "显示面板",
    benchmark: "测试本机帧率",
    gestures: "拖动可环绕；右键拖动或双指拖动可平移；滚轮或双指捏合可缩放；点击无人机可查看详情。",
  },
);
