import { defineMessages } from "./define-messages.ts";

/** Making recordings, and what cannot be done with one. */
export const recorderMessages = defineMessages({
  noSuchRecording: {
    en: "That recording is not in the library. It may have been deleted.",
    zh: "表演库中没有该录制，它可能已被删除。",
    api: 'There is no recording "{id}". GET /shows lists them.',
  },
  recordingReplaced: {
    en: "The recording's file has been replaced, and is being read again.",
    zh: "该录制的文件已被替换，正在重新读取。",
    api: "The file may have changed since that edition. Get its outline again.",
  },
  rangesOutside: {
    en: "Ask only for what lies within the file's {size} bytes, and for at most {most} bytes at a time.",
    zh: "只能请求该文件 {size} 字节以内的部分，且每次最多 {most} 字节。",
  },
  liveAlreadyRecording: {
    en: 'The live swarm is being recorded already, as "{name}". Stop that recording first.',
    zh: "实时机群已在录制中，名为“{name}”。请先停止该录制。",
  },
  shownAlreadyRecording: {
    en: 'The shown swarm is being recorded already, as "{name}". Stop that recording first.',
    zh: "舞台上显示的机群已在录制中，名为“{name}”。请先停止该录制。",
  },
  stillRecording: { en: '"{name}" is still being recorded. {remedy}', zh: "“{name}”仍在录制。{remedy}" },
  stopRecordingFirst: { en: "Stop it first.", zh: "请先将其停止。" },
  stopThenCheck: { en: "Stop it, then check it.", zh: "请先停止，再检查。" },
  stopThenDelete: { en: "Stop it, then delete it.", zh: "请先停止，再删除。" },
  stopThenFindDropZone: { en: "Stop it, then find its drop zone.", zh: "请先停止，再计算其坠落区。" },
  stopThenOpen: { en: "Stop it, then open it.", zh: "请先停止，再打开。" },
  stopThenSetPlan: { en: "Stop it, then set its plan.", zh: "请先停止，再设置其计划。" },

  recordingHasNoCurves: {
    en: '"{name}" is a recording, which has no curves. To edit it, bake it first.',
    zh: "“{name}”是录制，不含曲线。如需编辑，请先烘焙。",
  },
  recordingTakesNoAudio: {
    en: '"{name}" is a recording, which cannot have audio. Bake it first.',
    zh: "“{name}”是录制，不能添加音频。请先烘焙。",
  },
  recordingCannotBePlaced: {
    en: '"{name}" is a recording, which cannot be placed, renumbered or given audio. Bake it first.',
    zh: "“{name}”是录制，不能摆放、重新编号或添加音频。请先烘焙。",
  },
  recordingExportFormatUnknown: {
    en: 'A recording exports as mcap, csv, kml or foxglove, not as "{format}". Bake it for the other formats.',
    zh: "录制只能导出为 mcap、csv、kml 或 foxglove，不能导出为“{format}”。如需其他格式，请先烘焙。",
  },
  exportHasNoDrones: {
    en: "None of the chosen drones is in this recording. Choose others, or export them all.",
    zh: "所选无人机都不在此录制中。请另选无人机，或导出全部。",
  },
  exportSpanEmpty: {
    en: "The span holds nothing. Let it begin before it ends, and within the recording's {endS} s.",
    zh: "该时间段内没有内容。开始时间须早于结束时间，且在录制的 {endS} 秒之内。",
  },
  exportTooLarge: {
    en: "Drones times seconds come to {asked}, and {format} holds at most {most}. Choose fewer drones or a shorter span.",
    zh: "无人机数乘以秒数为 {asked}，而 {format} 最多容纳 {most}。请减少无人机或缩短时间段。",
  },
  exportsBusy: {
    en: "{most} exports are running. Try again when one has finished.",
    zh: "已有 {most} 个导出正在进行。请等其中一个完成后重试。",
  },
  exportHasNoPlace: {
    en: "This recording has no place on Earth, as the stage had no anchor. Export it as CSV or for Foxglove, and set the anchor before the next recording.",
    zh: "录制时舞台没有锚点，因此此录制没有地理位置。请改为导出 CSV 或 Foxglove，并在下次录制前设置锚点。",
  },
  planNeedsRecording: {
    en: '"{name}" is no recording. Only a recording has a plan.',
    zh: "“{name}”不是录制。只有录制才有对应的计划。",
  },
  planIsItself: {
    en: "A recording cannot be its own plan. Give the show that was flown.",
    zh: "录制不能以自身为计划。请选择当时飞行的表演。",
  },

  recordWhileStopping: {
    en: "The sequencer is stopping. Record again once it is back.",
    zh: "序列器正在停止。请等它恢复后重新录制。",
  },
  importWhileStopping: {
    en: "The sequencer is stopping. Import the file again once it is back.",
    zh: "序列器正在停止。请等它恢复后重新导入文件。",
  },
  setPlanWhileStopping: {
    en: "The sequencer is stopping. Set the plan again once it is back.",
    zh: "序列器正在停止。请等它恢复后重新设置计划。",
  },

  recordingEndedWithoutState: {
    en: "The state service had fallen silent when it was stopped, so its end is missing.",
    zh: "停止录制时 state 服务已无响应，因此缺少结尾部分。",
  },
  recordingEndedInFlight: {
    en: "It was stopped while aircraft were armed or in the air, so the rest of the flight is not in it.",
    zh: "停止录制时仍有飞行器已解锁或在空中，因此不含其后的飞行。",
  },
  recordingEndedAtLimit: {
    en: "It stopped at the greatest length that a show can have.",
    zh: "录制已达到表演的最大时长，因此停止。",
  },
  recordingEndedOnFullDisk: { en: "It stopped early, because the disk was full.", zh: "磁盘已满，录制提前停止。" },
  recordingEndedOnError: { en: "It stopped early, because of {reason}.", zh: "录制提前停止，原因：{reason}。" },
});
