import { defineMessages, withRemedy } from "./define-messages.ts";

const COPY_AGAIN = { en: "Copy or export it again.", zh: "请重新复制或导出。" };
const EXPORT_AGAIN = { en: "Export it again.", zh: "请重新导出。" };

/** Importing VVIZ, PATH, PATH3, Vimdrones and Drotek files. */
export const vendorMessages = defineMessages({
  vvizNoPerformances: {
    en: "It has no performances, so no drones. Export the show again.",
    zh: "其中没有 performances，因此没有无人机。请重新导出表演。",
  },
  vvizRateMissing: {
    en: "{member} is missing, and the times depend on it. Add it, in Hz.",
    zh: "缺少 {member}，无法确定时间。请以 Hz 为单位补上。",
  },
  vvizStepsOutOfRange: {
    en: "After {count} steps, a drone's {member} add up to {sum}, which is beyond {most}. Give differences, in metres and degrees.",
    zh: "经过 {count} 步后，某架无人机的 {member} 累计为 {sum}，超过了 {most}。请提供以米和度为单位的增量。",
  },
  vvizFramesAsDelay: {
    en: "VVIZ's “frames” was read as the delay before a colour. If colours come at wrong times, choose the other meaning in the import's options.",
    zh: "VVIZ 的 frames 已按变色前等待的帧数读取。若变色时间不对，请在导入选项中为“VVIZ 颜色的 frames”选择另一种含义。",
    api: "VVIZ's `frames` was read as the delay before a colour. If colours come at wrong times, set {@vvizFrames} to hold.",
  },
  vvizFramesAsHold: {
    en: "VVIZ's “frames” was read as how long a colour holds. If colours come at wrong times, choose the other meaning in the import's options.",
    zh: "VVIZ 的 frames 已按颜色持续的帧数读取。若变色时间不对，请在导入选项中为“VVIZ 颜色的 frames”选择另一种含义。",
    api: "VVIZ's `frames` was read as how long a colour holds. If colours come at wrong times, set {@vvizFrames} to delay.",
  },
  vvizOtherFilesLeftOut: {
    en: "Only {name} was read; the other files were left out.",
    zh: "只读取了 {name}，其他文件已忽略。",
  },
  vvizVersionUnknown: {
    en: "The file is of VVIZ version {version}, and was read as 1.0.",
    zh: "文件的 VVIZ 版本为 {version}，已按 1.0 读取。",
  },
  vvizTagsLeftOut: { en: "Event tags outside the show's time were left out.", zh: "已忽略表演时间之外的事件标记。" },
  vvizLocationLeftOut: {
    en: "The file's location is no place on Earth, and was left out.",
    zh: "文件给出的地点不是地球上的位置，已忽略。",
    api: "globalReferenceFrame is no place on Earth, and was left out.",
  },
  vvizOtherPayloadsLeftOut: {
    en: "Payloads other than lights and pyro were left out.",
    zh: "已忽略灯光和烟火以外的载荷。",
  },
  /** Only stored shows have it: those that were imported without their pyro. */
  vvizPayloadsLeftOut: {
    en: "Payloads other than lights, such as pyro, were left out.",
    zh: "已忽略烟火等灯光以外的载荷。",
  },
  vvizFirstLightOnly: {
    en: "Of a drone's several lights, only the first is shown.",
    zh: "一架无人机有多盏灯时，只显示第一盏。",
  },
  vvizNoLight: { en: "Drones that have no light in the file are dark.", zh: "文件中没有灯光的无人机不亮灯。" },
  vvizWhiteAdded: { en: "The white channel was added to red, green and blue.", zh: "白色通道已叠加到红、绿、蓝通道。" },

  pathCutShort: {
    en: "It has {bytes} bytes, and a PATH file is one or more records of {recordBytes}. It may be cut short: copy or export it again.",
    zh: "文件有 {bytes} 字节，而 PATH 文件应由一条或多条 {recordBytes} 字节的记录组成。文件可能不完整，请重新复制或导出。",
  },
  pathColorOutOfRange: {
    en: "Record {record} has a colour outside 0 to {most}. Export it again.",
    zh: "第 {record} 条记录的颜色值不在 0 至 {most} 之间。请重新导出。",
  },
  path3VersionUnknown: {
    en: "It is of version {version}. Export it as PATH3 or PATH.",
    zh: "文件版本为 {version}。请导出为 PATH3 或 PATH。",
  },
  ...withRemedy(COPY_AGAIN, {
    path3NoHeader: { en: "It has no PATH3 header.", zh: "缺少 PATH3 文件头。" },
    path3UnitZero: { en: "Its unit of length is 0.", zh: "其长度单位为 0。" },
    path3NoPositions: { en: "It has no positions.", zh: "其中没有位置数据。" },
    path3ShortSectionHeaders: {
      en: "Its sections have headers of only {bytes} bytes.",
      zh: "其数据段的段头只有 {bytes} 字节。",
    },
    path3HeaderCutShort: { en: "It is cut short in its header.", zh: "文件头不完整。" },
    path3CutShort: {
      en: "It is cut short, at {bytes} of {expected} bytes.",
      zh: "文件不完整，应有 {expected} 字节，实际只有 {bytes} 字节。",
    },
    path3SectionTwice: { en: "It has two sections of type {kind}.", zh: "其中有两个类型为 {kind} 的数据段。" },
    path3PartialSample: {
      en: "Its section of type {kind} ends inside a sample.",
      zh: "类型为 {kind} 的数据段在一个采样的中途结束。",
    },
    path3RateZero: { en: "Its section of type {kind} has a rate of 0.", zh: "类型为 {kind} 的数据段采样率为 0。" },
  }),
  path3NoColors: { en: "A drone without colours is white.", zh: "没有颜色数据的无人机显示为白色。" },
  path3SectionsLeftOut: {
    en: "Sections of the unknown type {kind} were left out.",
    zh: "已忽略未知类型 {kind} 的数据段。",
  },

  vimdronesNoFrames: {
    en: "It has no frames. Export it again, or remove it.",
    zh: "其中没有任何帧。请重新导出，或移除该文件。",
  },
  vimdronesShortRow: {
    en: "It has {count} of {expected} values. Give {columns} on every line.",
    zh: "应有 {expected} 个值，实际为 {count} 个。每一行都应包含 {columns}。",
  },
  vimdronesNotNumber: { en: "{column} is {cell}. Give a number.", zh: "{column} 为 {cell}。请填写数字。" },
  vimdronesBadColor: {
    en: "{column} is {cell}. Give a colour from 0 to 255.",
    zh: "{column} 为 {cell}。颜色值应为 0 至 255。",
  },
  vimdronesBadFrame: {
    en: "{column} is {cell}. Give frames that count up from 1.",
    zh: "{column} 为 {cell}。帧号应从 1 开始递增。",
  },

  // `path` is a place in the JSON.
  ...withRemedy(EXPORT_AGAIN, {
    drotekBadFamily: {
      en: "{path} is not a list of drones, each with a dance of bytes from 0 to 255.",
      zh: "{path} 不是无人机列表（每架应带有由 0 至 255 的字节组成的 dance）。",
    },
    drotekVersionUnknown: {
      en: "{path} does not begin like a dance of version 1 to 4.",
      zh: "{path} 的开头不符合第 1 至 4 版 dance 的格式。",
    },
    drotekCutShort: { en: "{path} is cut short.", zh: "{path} 不完整。" },
    drotekScaleZero: { en: "{path} has a scale of 0.", zh: "{path} 的缩放比例为 0。" },
    drotekNoPositions: { en: "{path} has no positions.", zh: "{path} 没有位置数据。" },
    drotekSectionOutside: {
      en: "{path} has a section outside its bytes.",
      zh: "{path} 有一个数据段超出了其字节范围。",
    },
    drotekSectionTwice: { en: "{path} has two sections of kind {kind}.", zh: "{path} 有两个类型为 {kind} 的数据段。" },
    drotekPartialRecord: {
      en: "{path} has a section of kind {kind} that ends inside a record.",
      zh: "{path} 中类型为 {kind} 的数据段在一条记录的中途结束。",
    },
  }),
  drotekMotionAssumed: {
    en: "Drones were taken to fly straight between events. The file does not hold the final landing.",
    zh: "无人机在事件之间按直线飞行处理。文件不包含最后的降落过程。",
  },
  drotekYawAssumed: {
    en: "Yaw was taken as clockwise from north, and as turning evenly between events.",
    zh: "偏航角已视为自正北顺时针计，并在事件之间匀速转动。",
  },
  drotekAngleNotApplied: {
    en: "The file's angle_show of {angle} was not applied. Set the show's bearing if it needs turning.",
    zh: "未应用文件中的 angle_show（{angle}）。如需旋转，请设置表演的方位角。",
  },
  drotekPyroLeftOut: { en: "Pyro events were left out.", zh: "已忽略烟火事件。" },
  drotekEventsLeftOut: { en: "Events of the unknown kind {kind} were left out.", zh: "已忽略未知类型 {kind} 的事件。" },
  drotekWhiteAdded: { en: "The white LED was added to red, green and blue.", zh: "白色 LED 已叠加到红、绿、蓝通道。" },
});
