import { defineMessages } from "./define-messages.ts";

/** Which aircraft flies each slot of a show. */
export const slotTableMessages = defineMessages({
  slotTableRow: { en: "Row {row}", zh: "第 {row} 行", api: "slots[{index}]" },
  slotTableLine: { en: "Line {line}", zh: "第 {line} 行" },
  noSuchSlot: {
    en: "the show has no slot {slot}. Its slots are its drone ids, {first} to {last}.",
    zh: "表演中没有机位 {slot}。机位就是表演中的无人机编号，即 {first} 至 {last}。",
  },
  showHasNoSlots: { en: "the show has no slot {slot}. It is empty.", zh: "表演中没有机位 {slot}。该表演为空。" },
  slotListedTwice: {
    en: "slot {slot} is listed already ({other}). List each slot once.",
    zh: "机位 {slot} 已经列出（{other}）。每个机位只能列出一次。",
  },
  aircraftListedTwice: {
    en: "aircraft {aircraftId} flies slot {slot} already ({other}). Give each aircraft one slot.",
    zh: "飞行器 {aircraftId} 已执飞机位 {slot}（{other}）。每架飞行器只能分配一个机位。",
  },
  slotTableTooLarge: {
    en: "The file is too large for a slot table. Keep only its columns of slots and aircraft.",
    zh: "该文件过大，不能用作机位表。请只保留机位和飞行器两列。",
  },
  slotsTakenByOthers: {
    en: "Slots that are not compared, because the aircraft of that id flies another: {slots}.",
    zh: "以下机位的同编号飞行器在执飞其他机位，因此不参与对比：{slots}。",
  },
  slotsNoLongerInShow: {
    en: "Slots that are listed, but no longer in the show: {slots}.",
    zh: "已列出但表演中不再存在的机位：{slots}。",
  },
  noLiveDronesToMatch: {
    en: "There are no live drones. Switch them on, then try again.",
    zh: "没有实时无人机。请将无人机开机后重试。",
  },
  noDroneNearSlots: {
    en: "No live drone is within {maxDistanceM} m of a take-off position. Use Fit to the fleet, check the anchor, or allow a greater distance.",
    zh: "各起飞点 {maxDistanceM} 米内都没有实时无人机。请使用“对齐到机群”、检查锚点，或增大允许的距离。",
    api: "No live drone is within {maxDistanceM} m of a take-off position. Fit the show to the fleet with POST /shows/:id/placement/fit, check the anchor, or raise maxDistanceM.",
  },
  slotsUnmatched: {
    en: "Slots with no free drone within {maxDistanceM} m: {slots}.",
    zh: "{maxDistanceM} 米内没有空闲无人机的机位：{slots}。",
  },
  dronesUnmatched: { en: "Live drones that were given no slot: {ids}.", zh: "未分配到机位的实时无人机：{ids}。" },
  dronesOffsetFromSlots: {
    en: "The drones stand {northM} m north and {eastM} m east of their slots. Check the show's placement.",
    zh: "无人机相对其机位向北偏 {northM} 米、向东偏 {eastM} 米。请检查表演的摆放。",
  },
});
