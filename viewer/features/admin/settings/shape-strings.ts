import { defineStrings } from "#ui/language/strings.ts";

export const strings = defineStrings(
  {
    shape: "Draw drones as",
    shapes: { points: "Points", drone: "Quadcopter", model: "Uploaded model" },
    noModel: "The venue has no drone model yet, so drones stay points. Upload a .glb file, or a .gltf file in a ZIP.",
    shared: (filename: string) => `${filename} is the drone model of every station that chooses it.`,
    upload: "Upload a model",
    replace: "Replace",
    remove: "Remove",
    removeQuestion: (filename: string) => `Remove ${filename}?`,
    removeConsequence:
      "Stations that draw drones with it go back to points. The file is deleted, unless the scenery uses it.",
  },
  {
    shape: "无人机外形",
    shapes: { points: "光点", drone: "四旋翼", model: "上传的模型" },
    noModel: "场地还没有无人机模型，因此仍显示为光点。请上传 .glb 文件，或打包为 ZIP 的 .gltf 文件。",
    shared: (filename) => `所有选择此项的工作站都使用 ${filename}。`,
    upload: "上传模型",
    replace: "替换",
    remove: "移除",
    removeQuestion: (filename) => `移除 ${filename}？`,
    removeConsequence: "使用它的工作站将恢复为光点。文件将被删除，除非场景仍在使用它。",
  },
);
