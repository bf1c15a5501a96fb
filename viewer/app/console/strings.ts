import type { WorkspaceId } from "#session/layout/workspaces.ts";
import { defineStrings } from "#ui/language/strings.ts";

export const strings = defineStrings(
  {
    stage: "The stage, in 3D",
    workspaces: "Workspaces",
    purposes: {
      live: "The stage, the clock, the fleet, and plan against actual",
      design: "The library, timeline, editor, checks and rehearsals",
      site: "Anchor, placement, fences and scenery",
      preflight: "Go or no go, the countdown, roll call, slots and the network",
      review: "Recordings and their reports",
      present: "Cameras, pictures, video and outputs",
    } satisfies Record<WorkspaceId, string>,
    settings: "Settings",
    panels: "Panels",
    more: "More",
    morePanels: "More panels",
    reset: "Reset this workspace",
    resizeDock: { left: "Width of the left panels", right: "Width of the right panels" },
    resizePanel: (title: string) => `Height of ${title}`,
    hidePanels: "Hide or show all panels",
    showPanels: "Show panels",
    benchmark: "Measure this machine's frame rate",
    gestures:
      "Drag to orbit. Right-drag, or drag with two fingers, to pan. Scroll or pinch to zoom. Click a drone to inspect it.",
  },
  {
    stage: "三维舞台",
    workspaces: "工作区",
    purposes: {
      live: "舞台、时钟、机群，以及计划与实际的对比",
      design: "表演库、时间线、编辑器、检查和彩排",
      site: "锚点、摆放、围栏和场景",
      preflight: "能否起飞、倒计时、点名、机位和网络",
      review: "录制及其报告",
      present: "镜头、图片、视频和输出",
    },
    settings: "设置",
    panels: "面板",
    more: "更多",
    morePanels: "更多面板",
    reset: "重置此工作区",
    resizeDock: { left: "左侧面板的宽度", right: "右侧面板的宽度" },
    resizePanel: (title) => `“${title}”的高度`,
    hidePanels: "隐藏或显示所有面板",
    showPanels: "显示面板",
    benchmark: "测试本机帧率",
    gestures: "拖动可环绕；右键拖动或双指拖动可平移；滚轮或双指捏合可缩放；点击无人机可查看详情。",
  },
);
