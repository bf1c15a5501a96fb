import { formatCount } from "#ui/language/quantities.ts";
import { defineStrings } from "#ui/language/strings.ts";

export const mapStrings = defineStrings(
  {
    formats: "GeoJSON, KML, ED-318, or a ground station's fence file, placed by the anchor",
    question: "Keep in, or keep out?",
    why: (filename: string) => `${filename} does not say clearly what these polygons are. Choose for each.`,
    numbered: (number: number) => `Polygon ${number}`,
    size: (areaM2: number, holdsAnchor: boolean) =>
      `${formatCount(areaM2)} m²${holdsAnchor ? " · around the anchor" : ""}`,
    leaveOut: "Leave out",
    add: "Add the fences",
    movesWithShow: "From the show's file. It moves with the show.",
    notUnderstood: (parts: string) =>
      `Not understood in its file: ${parts}. No check passes until the fence is edited.`,
  },
  {
    formats: "GeoJSON、KML、ED-318 或地面站的围栏文件，按锚点定位",
    question: "飞行区还是禁飞区？",
    why: (filename) => `${filename} 未明确注明以下多边形的类型，请逐一选择。`,
    numbered: (number) => `多边形 ${number}`,
    size: (areaM2, holdsAnchor) => `${formatCount(areaM2)} m²${holdsAnchor ? " · 包含锚点" : ""}`,
    leaveOut: "不导入",
    add: "添加围栏",
    movesWithShow: "来自表演文件，随表演移动。",
    notUnderstood: (parts) => `文件中有无法识别的内容：${parts}。编辑该围栏之前，检查无法通过。`,
  },
);
