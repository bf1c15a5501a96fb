import { defineMessages } from "./define-messages.ts";

/** The 413s of bodies beyond their limit. */
export const requestSizeMessages = defineMessages({
  showFileTooLarge: {
    en: "A show's file may have up to {limit}. Put it in a ZIP, or split the show.",
    zh: "表演文件最大为 {limit}。请将其压缩为 ZIP，或拆分表演。",
  },
  audioFileTooLarge: {
    en: "Audio may have up to {limit}. Convert it to MP3.",
    zh: "音频最大为 {limit}。请转换为 MP3。",
  },
  showBodyTooLarge: {
    en: "A show document may have up to {limit}. Use fewer keys, or split the show.",
    zh: "表演文档最大为 {limit}。请减少关键帧，或拆分表演。",
  },
  editBodyTooLarge: {
    en: "An edit may have up to {limit}. Send fewer sections or curves at a time.",
    zh: "单次编辑最大为 {limit}。请减少每次发送的片段或曲线。",
  },
  gpsFileTooLarge: {
    en: "A track's file may have up to {limit}. Export one flight, or fewer columns.",
    zh: "轨迹文件最大为 {limit}。请只导出一次飞行，或减少列数。",
  },
});
