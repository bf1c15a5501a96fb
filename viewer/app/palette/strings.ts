import { defineStrings } from "#ui/language/strings.ts";

export const strings = defineStrings(
  {
    title: "Command palette",
    search: "Search",
    example: "An action, a panel, a show, or a drone's id or name",
    results: "Results",
    nothing: "Nothing has that name. Try another word, or a drone's id.",
    workspace: "Workspace",
    panel: "Panel",
    drone: (id: number) => `Drone ${id}`,
    inFleet: (ids: string) => `List drones ${ids}`,
    lost: "Lost",
    unplaced: "No position yet",
    absent: "Not on the stage",
  },
  {
    title: "命令面板",
    search: "搜索",
    example: "操作、面板、表演，或无人机的编号、名称",
    results: "结果",
    nothing: "没有找到。请换一个词，或输入无人机编号。",
    workspace: "工作区",
    panel: "面板",
    drone: (id) => `无人机 ${id}`,
    inFleet: (ids) => `列出无人机 ${ids}`,
    lost: "失联",
    unplaced: "尚无位置",
    absent: "不在舞台上",
  },
);
