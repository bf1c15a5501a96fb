import { defineMessages } from "./define-messages.ts";

/** Importing a MAVLink telemetry log as a recording. */
export const tlogMessages = defineMessages({
  tlogNoPosition: {
    en: "No vehicle in this log gives a position, by GPS or in local coordinates, so there is nothing to show. Import the log of a flight that had a position.",
    zh: "此日志中没有飞行器上报 GPS 或本地坐标位置，因此没有可显示的内容。请导入带有位置的飞行日志。",
  },
  tlogIdsDoNotFit: {
    en: "Its {count} vehicles do not fit from id {firstId} on. Give a first id of at most {most}.",
    zh: "从编号 {firstId} 开始容纳不下其中的 {count} 架飞行器。起始无人机编号不能超过 {most}。",
  },
  tlogTooLong: {
    en: "It is longer than the {hours} hours that a show can last. Split it.",
    zh: "其时长超过了表演的上限 {hours} 小时。请将其拆分。",
  },
  tlogRenumbered: {
    en: "Drones are numbered in the order of their MAVLink ids: {from} became {to}.",
    zh: "无人机按 MAVLink 编号的顺序重新编号：{from} 变为 {to}。",
  },
  tlogLocalOriginAssumed: {
    en: "Local coordinates are taken to start at the stage's origin (vehicles placed by them: {count}).",
    zh: "本地坐标以舞台原点为起点（有 {count} 架飞行器据此定位）。",
  },
  tlogUnlitAreWhite: {
    en: "Vehicles that report no LED colour are white ({count}).",
    zh: "有 {count} 架飞行器未上报 LED 颜色，显示为白色。",
  },
  tlogOriginAtFix: {
    en: "The origin is the log's first GPS fix, whose height above the ground it does not give: {latitude}°, {longitude}°, {altitudeM} m above sea level.",
    zh: "原点取日志中的第一个 GPS 定位点，但日志未给出其离地高度：{latitude}°, {longitude}°，海拔 {altitudeM} 米。",
  },
  tlogOriginAtTakeOff: {
    en: "The origin is the log's first GPS fix, lowered to its take-off point: {latitude}°, {longitude}°, {altitudeM} m above sea level.",
    zh: "原点取日志中的第一个 GPS 定位点，并下移至其起飞点：{latitude}°, {longitude}°，海拔 {altitudeM} 米。",
  },
  tlogOriginAtMedian: {
    en: "The origin is the log's first GPS fix, at the median height of the take-off points: {latitude}°, {longitude}°, {altitudeM} m above sea level.",
    zh: "原点取日志中的第一个 GPS 定位点，高度取各起飞点的中位数：{latitude}°, {longitude}°，海拔 {altitudeM} 米。",
  },
  tlogStartsLate: {
    en: "It starts at the first position, {timeS} s into the log.",
    zh: "从第一个位置开始，即日志的第 {timeS} 秒。",
  },
  tlogUnplacedLeftOut: {
    en: "Vehicles that never give a position are left out ({count}).",
    zh: "已忽略 {count} 架从未上报位置的飞行器。",
  },
  tlogDamagedLeftOut: { en: "Damaged records are left out ({count}).", zh: "已忽略 {count} 条损坏的记录。" },
  tlogBytesLeftOut: {
    en: "Bytes outside any whole record are left out ({count}).",
    zh: "已忽略不属于任何完整记录的 {count} 个字节。",
  },
  tlogInvalidLeftOut: {
    en: "Messages with an impossible id or value are left out ({count}).",
    zh: "已忽略 {count} 条编号或数值不合理的消息。",
  },
  tlogClockCorrected: {
    en: "Where the log's clock jumps, the vehicles' own clocks give the time (places: {count}).",
    zh: "日志时钟有 {count} 处跳变，已按飞行器自身的时钟确定时间。",
  },
  tlogClockUncorrected: {
    en: "Where the log's clock jumps and no vehicle's clock tells by how much, no time passes (places: {count}).",
    zh: "日志时钟有 {count} 处跳变且无法根据飞行器的时钟确定时长，这些地方不计时间。",
  },
});
