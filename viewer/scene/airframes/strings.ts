import { defineStrings } from "#ui/language/strings.ts";

export const strings = defineStrings(
  {
    shape: "Draw drones as",
    empty: "It has no triangles, so drones are drawn as points. Upload a model with a mesh in its scene.",
    heavy: (count: string, most: string) =>
      `It has ${count} triangles, so drones are drawn as points. Simplify it to ${most} or fewer, and upload it again.`,
    crowded: (most: string) =>
      `This model can draw at most ${most} drones, so they are drawn as points. Choose a simpler one in Session settings.`,
  },
  {
    shape: "无人机外形",
    empty: "模型中没有三角形，因此无人机显示为光点。请上传场景中含有网格的模型。",
    heavy: (count, most) => `模型有 ${count} 个三角形，因此无人机显示为光点。请简化到 ${most} 个以内后重新上传。`,
    crowded: (most) => `此模型最多可绘制 ${most} 架无人机，因此现显示为光点。请在“工作站设置”中选择更简单的外形。`,
  },
);
