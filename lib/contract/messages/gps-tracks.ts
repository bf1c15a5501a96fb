import { defineMessages } from "./define-messages.ts";

function dropped(en: string, zh: string) {
  return {
    en: `Dropped {count:grouped} {count:point|points} ${en}.`,
    zh: `已丢弃${zh}的 {count:grouped} 个点。`,
  } as const;
}

/** Cleaning a GPS log's track: what was dropped, assumed or refused. */
export const gpsTrackMessages = defineMessages({
  gpsDroppedUnplaced: dropped("without a position", "没有位置"),
  gpsDroppedAtZero: dropped("at 0,0", "经纬度均为零"),
  gpsDroppedUntimed: dropped("without a time", "没有时间"),
  gpsDroppedRepeats: dropped("with a repeated time", "时间重复"),
  gpsDroppedMisordered: dropped("whose time is out of order", "时间顺序错乱"),
  gpsDroppedOutliers: {
    en: "Dropped {count:grouped} {count:point|points} that the aircraft cannot have reached: {points}.",
    zh: "已丢弃飞行器不可能到达的 {count:grouped} 个点：{points}。",
  },
  gpsPointNumber: { en: "point {point}", zh: "第 {point} 个点" },
  gpsPositionJumps: {
    en: "The position leaps {metres} m at point {point}. Check that the file is one flight.",
    zh: "位置跳变了 {metres} 米（第 {point} 个点）。请确认文件中只有一次飞行。",
  },
  gpsTooFewPoints: {
    en: "The track has {count:grouped} {count:point|points} that can be used, and a route needs two.{causes} Export a flight that has a GPS fix.",
    zh: "该轨迹只有 {count:grouped} 个点可用，而航线至少需要两个。{causes}请导出有 GPS 定位的一次飞行。",
  },
  gpsNextCause: { en: "{earlier} {cause}", zh: "{earlier}{cause}" },
  gpsThePoint: { en: "The point", zh: "该点" },
  gpsNumberedPoint: { en: "Point {point}", zh: "第 {point} 个点" },
  gpsPointTooHigh: {
    en: "{point} is {metres} m high. Mend it, or name the heights' unit.",
    zh: "{point}的高度为 {metres} 米。请修正，或注明高度的单位。",
  },
  gpsPointSwapped: {
    en: "{point} at latitude {latitude}, longitude {longitude} is not on Earth. Check whether the two are swapped.",
    zh: "{point}（纬度 {latitude}，经度 {longitude}）不在地球上。请检查两者是否颠倒。",
  },
  gpsPointNotDegrees: {
    en: "{point} at latitude {latitude}, longitude {longitude} is not on Earth. Give WGS84 degrees, such as 47.3769.",
    zh: "{point}（纬度 {latitude}，经度 {longitude}）不在地球上。请使用 WGS84 度数，如 47.3769。",
  },
  gpsZeroHeightsIgnored: {
    en: "A height of 0 was taken for no height at {count:grouped} {count:point|points}.",
    zh: "有 {count:grouped} 个点的高度为 0，已视为没有高度。",
  },
  gpsHeightsInterpolated: {
    en: "Gave {count:grouped} {count:point|points} without a height that of the points around.",
    zh: "有 {count:grouped} 个点没有高度，已按前后的点补齐。",
  },
  gpsTimesUnused: {
    en: "Too few points have a time of their own, so the times were not used.",
    zh: "带有独立时间的点太少，因此未使用时间。",
  },
  gpsTimesReversed: {
    en: "The newest point comes first, so the file was read from its end.",
    zh: "最新的点排在最前，因此文件是从末尾倒着读取的。",
  },
  gpsTimesSpread: {
    en: "The times are too coarse for the rate of the log. Points that share one were spaced evenly.",
    zh: "相对于日志的记录频率，时间精度过低。时间相同的点已均匀排开。",
  },
  gpsTimeGoesBackHere: {
    en: "The time goes back here, and {count:grouped} {count:point|points} are out of order. Sort them by time, or keep one flight in a file.",
    zh: "时间在此处倒退，有 {count:grouped} 个点顺序错乱。请按时间排序，或每个文件只保留一次飞行。",
  },
  gpsTimeGoesBackAt: {
    en: "The time goes back at point {point}, and {count:grouped} {count:point|points} are out of order. Sort them by time, or keep one flight in a file.",
    zh: "时间在第 {point} 个点处倒退，有 {count:grouped} 个点顺序错乱。请按时间排序，或每个文件只保留一次飞行。",
  },
  gpsTimeUnitAssumed: { en: "The times have no unit, and were read as {unit}.", zh: "时间没有单位，已按{unit}读取。" },
  gpsNanoseconds: { en: "nanoseconds", zh: "纳秒" },
  gpsMicroseconds: { en: "microseconds", zh: "微秒" },
  gpsMilliseconds: { en: "milliseconds", zh: "毫秒" },
  gpsSeconds: { en: "seconds", zh: "秒" },
  gpsDays: { en: "days", zh: "天" },
});
