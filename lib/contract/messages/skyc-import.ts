import { defineMessages, withRemedy } from "./define-messages.ts";

const EXPORT_AGAIN = { en: "Export the show again.", zh: "请重新导出表演。" };

/** Importing a Skybrush .skyc. `path` is a place in one of its JSON files, or `skycWholeFile`. */
export const skycMessages = defineMessages({
  skycWholeFile: { en: "It", zh: "文件" },
  skycEntryMissing: {
    en: "It refers to {target}, which is missing. Import the whole .skyc file.",
    zh: "它引用的 {target} 不存在。请导入完整的 .skyc 文件。",
  },
  ...withRemedy(EXPORT_AGAIN, {
    skycYaml: { en: "YAML cannot be read.", zh: "无法读取 YAML。" },
    skycValueMissing: { en: "{path} is missing.", zh: "缺少 {path}。" },
    skycListEmpty: { en: "{path} is empty or missing.", zh: "{path} 为空或缺失。" },
    skycNotObject: { en: "{path} is not a JSON object.", zh: "{path} 不是 JSON 对象。" },
    skycNotList: { en: "{path} is not a list.", zh: "{path} 不是列表。" },
    skycNotNumber: { en: "{path} is not a number.", zh: "{path} 不是数字。" },
    skycNotText: { en: "{path} is not text.", zh: "{path} 不是文本。" },
    skycNotBase64: { en: "{path} is not base64.", zh: "{path} 不是 base64。" },
    skycOutOfRange: { en: "{path} is {value}, which is out of range.", zh: "{path} 为 {value}，超出范围。" },
    skycVersionUnknown: {
      en: "{path} is not 1, the only version that can be read.",
      zh: "{path} 不是 1，而目前只能读取版本 1。",
    },
    skycRefNotText: { en: "{path} has a $ref that is not text.", zh: "{path} 的 $ref 不是文本。" },
    skycRefLoop: {
      en: "{path} refers to {target}, and the references from there go round in a loop.",
      zh: "{path} 引用了 {target}，而其后的引用形成了循环。",
    },
    skycRefDangling: {
      en: "{path} refers to {target}, where there is nothing.",
      zh: "{path} 引用了 {target}，但该处没有内容。",
    },
    skycRefOutside: {
      en: "{path} refers to {target}, which is outside the archive.",
      zh: "{path} 引用了压缩包之外的 {target}。",
    },
    skycBadOrigin: {
      en: "{path} is not a place on Earth, in ten-millionths of a degree and millimetres.",
      zh: "{path} 不是地球上的位置（单位应为千万分之一度和毫米）。",
    },
    skycBadPoint: {
      en: "{path} has something other than [time, [x, y, z], [controls]] at index {index}.",
      zh: "{path} 在索引 {index} 处的内容不是 [时间, [x, y, z], [控制点]]。",
    },
    skycBadSetpoint: {
      en: "{path} has something other than [time, degrees] at index {index}.",
      zh: "{path} 在索引 {index} 处的内容不是 [时间, 角度]。",
    },
    skycTimeGoesBack: { en: "{path} goes back in time at index {index}.", zh: "{path} 在索引 {index} 处时间倒退。" },
    skycYawOutOfRange: {
      en: "{path} is beyond {most} degrees at index {index}.",
      zh: "{path} 在索引 {index} 处超过了 {most} 度。",
    },
    skycLightOpUnknown: {
      en: "{path} has the unknown light instruction 0x{op} at byte {byte}.",
      zh: "{path} 在第 {byte} 字节处有未知的灯光指令 0x{op}。",
    },
    skycLightNumberTooLong: {
      en: "{path} has a number that is too long for a light program.",
      zh: "{path} 中有一个数字过长，不能用于灯光程序。",
    },
  }),
  skycTooManyDrones: {
    en: "{path} has {count} drones. Keep at most {most}.",
    zh: "{path} 有 {count} 架无人机。请最多保留 {most} 架。",
  },
  skycTooManyCues: {
    en: "{path} has {count} cues. Keep at most {most}.",
    zh: "{path} 有 {count} 个提示点。请最多保留 {most} 个。",
  },
  skycTimeOutOfRange: {
    en: "{path} is at {timeS} s at index {index}. Keep the show within 0 to {mostS} s.",
    zh: "{path} 在索引 {index} 处的时间为 {timeS} 秒。请将表演保持在 0 至 {mostS} 秒之内。",
  },
  skycTooManyControls: {
    en: "{path} has a segment with {count} control points at index {index}. Export the show with straight, quadratic or cubic segments.",
    zh: "{path} 在索引 {index} 处的曲线段有 {count} 个控制点。请用直线、二次或三次曲线段导出表演。",
  },
  skycLightsStall: {
    en: "{path} is a light program that never advances past {timeS} s. Give its loop a duration.",
    zh: "{path} 的灯光程序始终停在 {timeS} 秒，无法继续。请为其循环设定时长。",
  },
  skycLightsTooLong: {
    en: "{path} is a light program that has taken {most} steps by {timeS} s, which is the limit. Make its loops shorter or slower.",
    zh: "{path} 的灯光程序到 {timeS} 秒时已达到 {most} 步的上限。请缩短或放慢其循环。",
  },
  skycShowLightsTooLong: {
    en: "{path} is a light program that has taken the show to {most} steps by {timeS} s, which is the limit. Make its loops shorter or slower.",
    zh: "{path} 的灯光程序到 {timeS} 秒时已使整场表演达到 {most} 步的上限。请缩短或放慢其循环。",
  },

  skycBadCamera: {
    en: "Camera {number} is left out, since its position, orientation or focal length is not valid.",
    zh: "第 {number} 个相机的位置、朝向或焦距无效，已忽略。",
  },
  skycTooManyCameras: { en: "Only the first {most} cameras are kept.", zh: "仅保留前 {most} 个相机。" },
  /** Only stored shows have these two: those that were imported without their cameras or pyro. */
  skycCamerasLeftOut: { en: "The show's cameras are left out.", zh: "已忽略表演中的相机。" },
  skycPyroLeftOut: { en: "The show's pyrotechnics are left out.", zh: "已忽略表演中的烟火。" },
  skycAutoYawLeftOut: {
    en: "Automatic yaw is left out. Only yaw setpoints are played.",
    zh: "已忽略自动偏航。只播放偏航设定值。",
  },
  skycYawRateLeftOut: { en: "The show's limit on the yaw rate is left out.", zh: "已忽略表演的偏航角速度限值。" },
  skycCuesLeftOut: { en: "Cues outside 0 to {mostS} s are left out.", zh: "已忽略 0 至 {mostS} 秒之外的提示点。" },
  skycGeofenceOff: {
    en: "The show's geofence is switched off in its file, and is left out.",
    zh: "表演文件中的地理围栏已关闭，未予导入。",
  },
  skycLimitLeftOut: {
    en: "One of the show's limits, {value}, is out of range, and is left out.",
    zh: "表演的一项限值（{value}）超出范围，已忽略。",
    api: "The show's {name} of {value} is out of range, and is left out.",
  },
  skycLowerAccelerationKept: {
    en: "Of the horizontal and vertical acceleration limits, the lower ({limit} m/s²) is kept.",
    zh: "水平和垂直加速度限值中，保留了较低的一个（{limit} m/s²）。",
  },
  skycIsExcerpt: {
    en: "The file is the part of a longer show that starts at {startS} s. Here it starts at 0.",
    zh: "该文件是一场较长表演中从 {startS} 秒开始的部分。在这里它从 0 秒开始。",
  },
  skycAudioMissing: {
    en: "The show names audio that is not in the file. Add the music to the show yourself.",
    zh: "表演引用的音频不在文件中。请自行为表演添加音乐。",
  },
  skycRemoteLights: {
    en: "Lights that follow a remote control play as without one: black, and never triggered.",
    zh: "受遥控器控制的灯光按没有遥控器播放：保持熄灭，且不会被触发。",
  },
  skycLightsCutShort: {
    en: "A light program ends in the middle of an instruction. It keeps the colour that it had by then.",
    zh: "有灯光程序在一条指令的中途结束。它将保持当时的颜色。",
  },
});
