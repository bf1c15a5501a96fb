import { defineMessages } from "./define-messages.ts";

/** Importing a show, whatever its format. */
export const importMessages = defineMessages({
  unknownShowFormat: {
    en: "It is in no format that can be read. Give one show as {formats}, Swarmstage JSON, MAVLink .tlog, ArduPilot or PX4 logs, or MCAP.",
    zh: "无法识别其格式。请提供单场表演，支持的格式有 {formats}、Swarmstage JSON、MAVLink .tlog、ArduPilot 或 PX4 日志，或 MCAP。",
  },
  gpsLogIsNoShow: {
    en: "It is a GPS track. Make a show of it with “GPS track…” in Shows.",
    zh: "这是一条 GPS 轨迹。请用“表演库”中的“GPS 轨迹…”将其生成为表演。",
    api: 'It is a GPS track. Make a show of it with "swarmstage route", POST /routes, or "GPS track…" in the console\'s Shows.',
  },
  fileIsShow: {
    en: "It is a show ({format}). Drop it on the page, and it plays.",
    zh: "这是一场表演（{format}）。把它拖到页面上即可播放。",
    api: 'It is a show ({format}). Import it with "swarmstage import" or POST /shows/import, or drop it on the console.',
  },
  fileIsRecording: {
    en: "It is the log of a flight ({format}). Drop it on the page, and it becomes a recording.",
    zh: "这是一次飞行的日志（{format}）。把它拖到页面上，它会成为一段录制。",
    api: 'It is the log of a flight ({format}). Make a recording of it with "swarmstage import" or POST /shows/import, or drop it on the console.',
  },
  recordingFileHasNoCurves: {
    en: "It is a recording, which has no curves. Import it and play it.",
    zh: "这是录制，不含曲线。请导入后播放。",
  },
  secondShowInFiles: {
    en: "{other} is a show too. Import one at a time.",
    zh: "{other} 也是一场表演。请每次只导入一个。",
  },
  fileHasNoDrones: {
    en: "It has no drones. Export the show again, with its drones.",
    zh: "其中没有无人机。请连同无人机重新导出表演。",
  },
  fileHasTooManyDrones: {
    en: "It has more drones than the {count} ids from {first} to {last}. Split the show.",
    zh: "编号 {first} 至 {last} 只有 {count} 个，容纳不下其中的无人机。请拆分表演。",
  },
  tooFewIdsAfterFirst: {
    en: "It has more drones than the {count} ids from {first} to {last}. Give a lower first drone id.",
    zh: "编号 {first} 至 {last} 只有 {count} 个，容纳不下其中的无人机。请减小起始无人机编号。",
    api: "It has more drones than the {count} ids from {first} to {last}. Give a lower {@firstId}.",
  },

  droneChangesTooFast: {
    en: "Drone {drone} changes its {curve} impossibly fast at {timeS} s. Check the times there.",
    zh: "无人机 {drone} 的 {curve} 在 {timeS} 秒处变化快得不合常理。请检查该处的时间。",
  },
  droneGoesBackInTime: {
    en: "Drone {drone} goes back from {fromS} s to {timeS} s. Sort it by time.",
    zh: "无人机 {drone} 的时间从 {fromS} 秒倒退到 {timeS} 秒。请按时间排序。",
  },
  droneExceedsKeyLimit: {
    en: "Drone {drone} takes the show past {most} keys. Export it at a lower rate.",
    zh: "无人机 {drone} 使表演的关键帧超过了 {most} 个。请以较低的帧率导出。",
  },
  droneColorOutOfRange: {
    en: "Drone {drone} has {curve} = {value} at {timeS} s. Give colours from 0 to {most}.",
    zh: "无人机 {drone} 在 {timeS} 秒处的 {curve} 为 {value}。颜色值应为 0 至 {most}。",
  },
  dronePositionOutOfRange: {
    en: "Drone {drone} has {curve} = {value} cm at {timeS} s, and the limit is ±{most}. Check the file's units.",
    zh: "无人机 {drone} 在 {timeS} 秒处的 {curve} 为 {value} 厘米，而限值为 ±{most}。请检查文件所用的单位。",
  },
  droneAngleOutOfRange: {
    en: "Drone {drone} has {curve} = {value} degrees at {timeS} s, and the limit is ±{most}. Check the file's units.",
    zh: "无人机 {drone} 在 {timeS} 秒处的 {curve} 为 {value} 度，而限值为 ±{most}。请检查文件所用的单位。",
  },
  droneTimeOutOfRange: {
    en: "Drone {drone} has a key at {timeS} s, and a show runs from 0 to {mostS} s. Check the unit of time and the frame rate.",
    zh: "无人机 {drone} 在 {timeS} 秒处有关键帧，而表演的时间范围为 0 至 {mostS} 秒。请检查时间单位和帧率。",
  },

  importWarningsCut: { en: "Further warnings were left out.", zh: "其余警告已省略。" },
  bearingAssumed: {
    en: "The files give no bearing. Their +X was taken as north, and +Y as west.",
    zh: "文件未给出方位角。已将其 +X 视为北，+Y 视为西。",
  },
  frameRateAssumed: {
    en: "The files give no frame rate. {rateHz} Hz was assumed; if it is another, set it in the import's options.",
    zh: "文件未给出帧率。已按 {rateHz} Hz 处理；如有不符，请在导入选项中设置“每秒帧数”。",
    api: "The files give no frame rate. {rateHz} Hz was assumed; give {@frameRateHz} if it is another.",
  },
  notDroneFiles: {
    en: "Left out, since they are no drone's file: {names}.",
    zh: "已忽略不属于任何无人机的文件：{names}。",
  },
});
