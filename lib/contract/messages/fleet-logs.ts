import { defineMessages } from "./define-messages.ts";

/** Importing aircraft's own logs as one recording. */
export const fleetLogMessages = defineMessages({
  logsHaveNoPosition: {
    en: "No log gives a position, so there is nothing to show. Import the logs of a flight that had one.",
    zh: "没有日志给出位置，因此没有可显示的内容。请导入带有位置的飞行日志。",
  },
  logInArchive: {
    en: "It is packed or encrypted, and was not opened. Unpack it beside the other logs.",
    zh: "该文件已压缩或加密，未被打开。请将其解开后与其他日志放在一起。",
  },
  logsOfSeveralFlights: {
    en: "The logs are of {count} different times or sites. The recording is of {utc} UTC, the latest of those in which most aircraft flew. Import another's logs by themselves.",
    zh: "这些日志分属 {count} 个不同的时间或场地。此录制取 {utc} UTC 的那次，即飞行架数最多者中最近的一次。其他各次的日志请单独导入。",
  },
  logsOfOtherFlight: {
    en: "Left out the logs of another time or site, from {utc} UTC: {names}.",
    zh: "已略去属于其他时间或场地的日志（{utc} UTC 起）：{names}。",
  },
  logsOfMoreFlights: {
    en: "Left out the logs of further times or sites: {names}.",
    zh: "已略去属于更多其他时间或场地的日志：{names}。",
  },
  logsUndated: {
    en: "Left out logs without GPS time, which cannot be lined up with the others: {names}. Import each by itself.",
    zh: "以下日志没有 GPS 时间，无法与其他日志对齐，已略去：{names}。请逐个单独导入。",
  },
  logsUnplaced: { en: "Left out logs without a position: {names}.", zh: "已略去没有位置的日志：{names}。" },
  logsMergedByShowClock: {
    en: "The logs have no GPS time. They are taken to be of one show, and lined up by its clock.",
    zh: "日志没有 GPS 时间，已视为同一场表演并按表演时钟对齐。",
  },
  logsLikewise: { en: "Likewise: {names}.", zh: "同样情况的还有：{names}。" },
  logCopiesSkipped: { en: "Skipped copies of other logs: {names}.", zh: "已跳过与其他日志重复的副本：{names}。" },
  logStraysSkipped: {
    en: "Skipped files that are no onboard logs: {names}.",
    zh: "已跳过不是机载日志的文件：{names}。",
  },
  logsNumberedByName: {
    en: "System ids are missing or shared, so drones {ids} are numbered and named by their folders or files: “{name}” is {id}.",
    zh: "系统 ID 缺失或重复，因此无人机 {ids} 按其文件夹或文件编号和命名：“{name}”为 {id} 号。",
  },
});
