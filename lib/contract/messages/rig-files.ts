import { defineMessages, withRemedy } from "./define-messages.ts";

const EXPORT = { en: "Export it again.", zh: "请重新导出。" };
const LESS = { en: "Export only what the picture needs.", zh: "请只导出画面所需的内容。" };
const REPLACE = {
  en: "Import the maker's GDTF file, or choose a plain profile.",
  zh: "请导入厂商的 GDTF 文件，或选择一个通用灯库。",
};

/** Why an MVR or a GDTF file is refused, and what of it is left out. */
export const rigFileMessages = defineMessages({
  rigFileUnknown: {
    en: "It is neither an MVR nor a GDTF file. Export the rig as MVR from the lighting program.",
    zh: "这既不是 MVR 文件，也不是 GDTF 文件。请从灯光软件导出 MVR。",
  },
  rigFileEmpty: {
    en: "It has no fixture, and no scenery that can be drawn. Export it again with its layers selected.",
    zh: "其中没有灯具，也没有可绘制的布景。请选中图层后重新导出。",
  },
  rigFileAbsent: { en: "It is not in the file.", zh: "文件中没有此项。" },
  ...withRemedy(EXPORT, {
    rigFileBadValue: { en: "{name} cannot be {text}.", zh: "{name} 不能是 {text}。" },
    rigFileLacks: { en: "It has no {name}.", zh: "缺少 {name}。" },
    rigFileTooDeep: {
      en: "{name} contains itself, or is nested more than {most} deep.",
      zh: "{name} 包含其自身，或嵌套超过 {most} 层。",
    },
    rigMeshDamaged: { en: "It is not a whole GLB or 3DS mesh.", zh: "不是完整的 GLB 或 3DS 网格。" },
  }),
  rigMeshCompressed: {
    en: "It needs {extensions}. Export it without compression.",
    zh: "它需要 {extensions}。请以不压缩的方式导出。",
  },
  ...withRemedy(LESS, {
    rigFileTooLarge: { en: "It is larger than {most}.", zh: "大小超过 {most}。" },
    rigFileUnpacksTooLarge: { en: "It unpacks to more than {most}.", zh: "解压后超过 {most}。" },
    rigFileTooMany: { en: "It has more than {most:grouped} {things}.", zh: "{things}超过 {most:grouped} 个。" },
  }),
  rigFileEntries: { en: "files", zh: "文件" },
  rigFileFixtures: { en: "fixtures", zh: "灯具" },
  rigFileParts: { en: "parts of fixtures", zh: "灯具部件" },
  rigFilePieces: { en: "pieces of scenery", zh: "布景件" },
  rigFileTriangles: { en: "triangles", zh: "三角形" },
  rigFileItems: { en: "parts, channels and ranges in profiles", zh: "灯库中的部件、通道和区间" },

  ...withRemedy(REPLACE, {
    rigProfileUnread: {
      en: "The profile {profile} was not read, so {count:grouped} {count:fixture stays|fixtures stay} dark. {reason}",
      zh: "未能读取灯库 {profile}，因此 {count:grouped} 台灯具不会亮。{reason}",
    },
    rigProfileUnnamed: {
      en: "{count:grouped} {count:fixture names|fixtures name} no profile: {names}.",
      zh: "{count:grouped} 台灯具未指定灯库：{names}。",
    },
    rigProfileIsStub: {
      en: "The profile {profile} does not say how its channels make light, so its fixtures stay dark.",
      zh: "灯库 {profile} 未说明各通道如何控制灯光，因此其灯具不会亮。",
    },
  }),
  rigModeAbsent: {
    en: "The profile {profile} has no mode {mode}, so {count:grouped} {count:fixture stays|fixtures stay} dark. Choose one of its modes.",
    zh: "灯库 {profile} 没有模式 {mode}，因此 {count:grouped} 台灯具不会亮。请选择它的一种模式。",
  },
  rigFixturesUnpatched: {
    en: "{count:grouped} {count:fixture has|fixtures have} no address: {names}. Patch {count:it|them}.",
    zh: "{count:grouped} 台灯具没有地址：{names}。请为其配接。",
  },
  rigFixturesOverrun: {
    en: "{count:grouped} {count:fixture runs|fixtures run} past slot 512: {names}. Patch {count:it|them} lower.",
    zh: "{count:grouped} 台灯具超出第 512 通道：{names}。请配接到更小的地址。",
  },
  rigMeshUnread: { en: "A mesh is not drawn. {reason}", zh: "有一个网格未绘制。{reason}" },
  rigObjectLeftOut: { en: "{name} is left out. {reason}", zh: "已略去 {name}。{reason}" },
  rigValueIgnored: { en: "A value of {name} is not used. {reason}", zh: "未使用 {name} 的一个值。{reason}" },
  rigNotesOmitted: {
    en: "{count:grouped} more {count:note is|notes are} not listed.",
    zh: "另有 {count:grouped} 条说明未列出。",
  },
});
