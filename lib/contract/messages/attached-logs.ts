import { defineMessages } from "./define-messages.ts";

/** Attaching an aircraft's own log to its drone in a recording. */
export const attachedLogMessages = defineMessages({
  logTooLarge: {
    en: "A log that is attached may have at most {most}. Import it as a recording of its own.",
    zh: "附加的日志最大为 {most}。请将其作为单独的录制导入。",
  },
  logNeedsRecording: {
    en: "“{name}” is a plan, and only a recording takes a log. Choose a recording.",
    zh: "“{name}”是计划，只有录制才能附加日志。请选择一个录制。",
  },
  stopThenAttachLog: { en: "Stop it, and then change its logs.", zh: "请先停止录制，再更改其日志。" },
  attachLogWhileStopping: {
    en: "The sequencer is stopping, so the log was not changed. Try again once it is back.",
    zh: "sequencer 服务正在停止，日志未被更改。请在其恢复后重试。",
  },
  logDroneNotRecorded: {
    en: "Drone {id} is not in this recording. Import the log as a recording of its own.",
    zh: "此录制中没有无人机 {id}。请将该日志作为单独的录制导入。",
  },
  logOfOtherFlight: {
    en: "It is of another flight: it begins at {logUtc} UTC and the recording at {recordingUtc} UTC, and its positions are not the recorded ones. Choose this flight's log.",
    zh: "该日志属于另一次飞行：它始于 {logUtc} UTC，而录制始于 {recordingUtc} UTC，且其位置与录制不符。请选择本次飞行的日志。",
  },
  logOfOtherDrone: {
    en: "It is of another drone: at the same times, it is {distanceM} m from drone {id}. Choose that drone's log.",
    zh: "该日志属于另一架无人机：同一时刻它与无人机 {id} 相距 {distanceM} 米。请选择该无人机的日志。",
  },
  logOfOtherSystemId: {
    en: "It is of the aircraft with system id {systemId}, and no positions show that to be drone {id}. Choose that drone's log.",
    zh: "该日志属于系统 ID 为 {systemId} 的飞行器，且没有位置能表明它就是无人机 {id}。请选择该无人机的日志。",
  },
  logCannotBeAligned: {
    en: "Neither GPS time, the show clock nor its positions tie it to this recording. Import it as a recording of its own.",
    zh: "GPS 时间、表演时钟和位置都无法将其与此录制对齐。请将其作为单独的录制导入。",
  },
  logAligned: {
    en: "Aligned by GPS time.",
    zh: "已按 GPS 时间对齐。",
    by: "alignedBy",
    cases: {
      positions: { en: "Aligned by the drone's positions.", zh: "已按无人机的位置对齐。" },
      showClock: { en: "Aligned by the show clock, to about a second.", zh: "已按表演时钟对齐，误差约一秒。" },
    },
  },
  logClockDiffers: {
    en: "The recording's clock is {seconds:grouped} s off the log's GPS time. If the computer's clock was right, check that the log is of this flight.",
    zh: "录制的时钟与日志的 GPS 时间相差 {seconds:grouped} 秒。如果电脑时钟无误，请确认该日志属于本次飞行。",
  },
  logNotCompared: {
    en: "There are no positions to compare, so only its system id says that it is this drone's.",
    zh: "没有可对比的位置，因此仅凭系统 ID 认定它属于此无人机。",
  },
});
