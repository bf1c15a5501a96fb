import { defineMessages } from "./define-messages.ts";

/** The logbook, its outliers, and grounding. */
export const logbookMessages = defineMessages({
  logbookPending: {
    en: "Not counted yet: {names}.",
    zh: "尚未计入：{names}。",
  },
  logbookUnreadable: { en: "Cannot be read, and not counted: {names}.", zh: "以下内容无法读取，未计入：{names}。" },
  logbookWithoutGroundings: {
    en: "It is not known which aircraft are grounded. See Problems.",
    zh: "无法得知哪些飞行器已停飞。请查看“问题”。",
  },
  logbookBeforeDeletion: {
    en: "“{name}” is still being read for the logbook. Delete it in a minute.",
    zh: "仍在读取“{name}”以记入履历。请稍后再删除。",
  },
  notInLogbook: { en: "The logbook has no flight of that aircraft.", zh: "履历中没有该飞行器的飞行。" },
  notGrounded: { en: "That aircraft is not grounded.", zh: "该飞行器未被停飞。" },
  groundingNeedsName: {
    en: "Several grounded aircraft have had this id. Name one: {names}.",
    zh: "多架停飞的飞行器用过此编号。请指定名称：{names}。",
  },
  tooManyGroundings: {
    en: "{most} aircraft can be grounded. Release some first.",
    zh: "最多只能停飞 {most} 架。请先解除一些。",
  },
  outlierDrain: {
    en: "Its battery drains {value}{unit} a minute; the fleet's, {fleet}{unit}.",
    zh: "电池每分钟下降 {value}{unit}，机群为 {fleet}{unit}。",
  },
  outlierDeviation: {
    en: "It has strayed {value} m from its plan; the fleet, {fleet} m.",
    zh: "曾偏离计划 {value} 米，机群为 {fleet} 米。",
  },
  outlierDropouts: {
    en: "Dropouts per flight: {value}; in the fleet, {fleet}.",
    zh: "每次飞行掉线 {value} 次，机群为 {fleet}。",
  },
  outlierFaults: {
    en: "Faults and warnings per flight: {value}; in the fleet, {fleet}.",
    zh: "每次飞行有 {value} 项故障或警告，机群为 {fleet}。",
  },
});
