import { defineMessages } from "./define-messages.ts";

/** A show's DMX take, and the lighting in a recording. */
export const dmxTakeMessages = defineMessages({
  noDmxTake: {
    en: "“{name}” has no DMX take. Capture one from the desk, or take it from a recording.",
    zh: "“{name}”没有 DMX 灯光轨。请从控台采集，或从录制中提取。",
  },
  dmxTakeUnusable: {
    en: "This is not a whole DMX take. Download it from its show again, and use that file unchanged.",
    zh: "这不是完整的 DMX 灯光轨。请从其所属表演重新下载，并原样使用该文件。",
  },
  dmxTakeTooLarge: {
    en: "The DMX take is too large: its file may have {most}. Capture a shorter part, or fewer universes.",
    zh: "DMX 灯光轨过大：文件最大为 {most}。请缩短采集时长，或减少 Universe 数量。",
  },
  dmxTakeNotBaked: { en: "Its lighting is left out. {reason}", zh: "未包含其灯光。{reason}" },
  dmxCaptureNeedsLoadedShow: {
    en: "Load “{name}” first: DMX is captured by its clock.",
    zh: "请先加载“{name}”：DMX 按其时钟采集。",
  },
  dmxCaptureRunning: {
    en: "DMX is being captured for “{name}”. Save or discard that capture first.",
    zh: "正在为“{name}”采集 DMX。请先保存或放弃该采集。",
  },
  noDmxCapture: {
    en: "No DMX is being captured for “{name}”. The capture may have been saved already.",
    zh: "当前没有为“{name}”采集 DMX。该采集可能已保存。",
  },
  noDmxWhilePlaying: {
    en: "No desk was heard while the show played, so nothing was changed. Turn on Art-Net or sACN, and play the show while the desk sends.",
    zh: "表演播放期间没有收到控台信号，因此未作任何更改。请开启 Art-Net 或 sACN，并在控台发送时播放表演。",
  },
  notRecordingOfShow: {
    en: "“{recording}” is not a recording made while “{name}” played. Choose another, or make this show its plan.",
    zh: "“{recording}”不是在播放“{name}”时录制的。请另选一段录制，或将此表演设为它的计划。",
  },
  recordingHasNoDmx: {
    en: "“{name}” holds no DMX: no desk was heard while it was recorded. Choose another recording.",
    zh: "“{name}”不含 DMX：录制时没有收到控台信号。请另选一段录制。",
  },
  noSuchRecordedRig: {
    en: "The recording holds no such rig. Get its list of rigs again.",
    zh: "该录制中没有此灯光系统。请重新获取其灯光系统列表。",
  },
});
