import { defineMessages, withRemedy } from "./define-messages.ts";

const SPLIT = { en: "Split it into several shows.", zh: "请拆分为多场表演。" };

/** Our own JSON document, and edits to a show's sections, which take the same form. */
export const documentMessages = defineMessages({
  // Places in a show.
  documentTrack: { en: "Track {index}", zh: "轨道 {index}" },
  documentNamedTrack: { en: "Track {index} ({name})", zh: "轨道 {index}（{name}）" },
  documentMember: { en: "{place}: {member}", zh: "{place} 的 {member}" },
  documentSection: { en: "{place}, section {index}", zh: "{place}，片段 {index}" },
  documentDrone: { en: "{place}, drone {droneId}", zh: "{place}，无人机 {droneId}" },
  documentCurve: { en: "{place}, curve {curve}", zh: "{place}，曲线 {curve}" },
  documentKey: { en: "{place}, key {index}", zh: "{place}，关键帧 {index}" },
  // The `value` of a member that is absent.
  documentNoValue: { en: "missing", zh: "（缺失）" },

  documentUnknownMember: {
    en: "{place} has no field {name}. Check the spelling, or leave it out.",
    zh: "{place} 没有字段 {name}。请检查拼写，或将其省略。",
  },
  documentListMissing: {
    en: "{member} is missing. Give a list, which may be empty.",
    zh: "缺少 {member}。请提供列表，可以为空。",
  },
  documentAudioNotText: { en: "{member} is no text. Give Base64.", zh: "{member} 不是文本。请提供 Base64。" },
  documentBadTrackName: {
    en: "name is {value}. Give a text of at most {most} characters.",
    zh: "名称为 {value}。请输入不超过 {most} 个字符的文本。",
  },
  documentDroneTwice: {
    en: "it is in the track twice, as sections {first} and {second}. Merge them, or move one to another track.",
    zh: "它在该轨道中出现了两次，即片段 {first} 和 {second}。请将两者合并，或把其中一个移到其他轨道。",
  },
  ...withRemedy(SPLIT, {
    documentTooManyTracks: { en: "The show has over {most} tracks.", zh: "表演的轨道超过了 {most} 条。" },
    documentTooManySections: { en: "The show has over {most} sections.", zh: "表演的片段超过了 {most} 个。" },
    documentTooManyKeys: { en: "The show has over {most} keys.", zh: "表演的关键帧超过了 {most} 个。" },
    documentTooManyBytes: { en: "The show has over {most} bytes.", zh: "表演超过了 {most} 字节。" },
  }),

  sectionNotObject: {
    en: "the section is {value}. Give an object like {example}.",
    zh: "该片段为 {value}。请提供对象，如 {example}。",
  },
  sectionBadDroneId: {
    en: "the drone's id is {value}. Give a whole number from 0 to {most}.",
    zh: "无人机编号为 {value}。请输入 0 至 {most} 的整数。",
    api: "droneId is {value}. Give a whole number from 0 to {most}.",
  },
  sectionBadRecordingFlag: {
    en: "isRecording is {value}. Give true or false.",
    zh: "isRecording 为 {value}。请填写 true 或 false。",
  },
  sectionCurvesNotObject: {
    en: "curves is {value}. Give an object like {example}.",
    zh: "curves 为 {value}。请提供对象，如 {example}。",
  },
  sectionUnknownCurve: {
    en: "there is no curve {name}. Give one of {curves}.",
    zh: "不存在曲线 {name}。请从 {curves} 中选择。",
  },
  sectionCurveNotList: {
    en: "curve {curve} is {value}. Give a list of keys.",
    zh: "曲线 {curve} 为 {value}。请提供关键帧列表。",
  },
  keyNotObject: {
    en: "the key is {value}. Give an object like {example}.",
    zh: "该关键帧为 {value}。请提供对象，如 {example}。",
  },
  keyTimeOutOfRange: {
    en: "the time is {value}. Give one from 0 to {most} s.",
    zh: "时间为 {value}。请输入 0 至 {most} 秒。",
    api: "timeS is {value}. Give a number from 0 to {most}.",
  },
  keyTimeNotAscending: {
    en: "the time is {value} s. Times must ascend: give one after the last key's {lastS} s.",
    zh: "时间为 {value} 秒。时间必须递增，请填写晚于上一关键帧（{lastS} 秒）的时间。",
    api: "timeS is {value}. Times must ascend: give one after the last key's {lastS}.",
  },
  keyPositionOutOfRange: {
    en: "value is {value}. Give a number from {least} to {most} (centimetres).",
    zh: "值为 {value}。请输入 {least} 至 {most} 的数字（厘米）。",
  },
  keyAngleOutOfRange: {
    en: "value is {value}. Give a number from {least} to {most} (degrees).",
    zh: "值为 {value}。请输入 {least} 至 {most} 的数字（度）。",
  },
  keyColorOutOfRange: {
    en: "value is {value}. Give a number from {least} to {most}.",
    zh: "值为 {value}。请输入 {least} 至 {most} 的数字。",
  },
  keyBadInterpolation: {
    en: "interpolation is {value}. Give one of {choices}.",
    zh: "插值方式为 {value}。请从 {choices} 中选择。",
  },
  keyBadSlope: {
    en: "a slope is {value}. Give a number from {least} to {most}, or leave it out.",
    zh: "斜率为 {value}。请输入 {least} 至 {most} 的数字，或将其省略。",
    api: "{member} is {value}. Give a number from {least} to {most}, or leave it out.",
  },
});
