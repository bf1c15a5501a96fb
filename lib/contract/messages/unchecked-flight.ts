import { defineMessages } from "./define-messages.ts";

/** What a check itself could not cover. */
export const uncheckedFlightMessages = defineMessages({
  noDrones: {
    en: "There is no drone to check.",
    zh: "没有可检查的无人机。",
  },
  setToRecord: {
    en: "Drones that are set to record have no flight to check. Finish the take and check again.",
    zh: "被设为录制的无人机没有可检查的飞行。请完成录制后重新检查。",
  },
  tooDense: {
    en: "Too many drones pass near each other to check every pair. Spread them out and check again.",
    zh: "相互靠近的无人机过多，无法逐对检查。请拉开间距后重新检查。",
  },
  terrainUnavailable: {
    en: "The venue could not be read, so its terrain is unknown. Start the control service and check again.",
    zh: "无法读取场地，地形未知。请启动 control 服务后重新检查。",
  },
  notHeard: {
    en: "No position came from drones that were, or may have been, in the air.",
    zh: "无人机在空中（或可能在空中）时没有传来位置。",
  },
  positionFrozen: {
    en: "A position froze in flight, so the drone may have been elsewhere.",
    zh: "位置在飞行中冻结，无人机的实际位置可能不同。",
  },
  noSampleTimes: {
    en: "This recording does not say when drones were heard, so a hover cannot be told from a silence.",
    zh: "该录制未记录各无人机的上报时刻，无法区分悬停与失联。",
  },
  swarmJumped: {
    en: "Much of the swarm jumps at once, as at a seek. Its way there is unknown.",
    zh: "大部分机群同时跳变（如同时间跳转），其间的路径未知。",
  },
  distanceUncertain: {
    en: "Positions came too seldom or too unevenly to tell whether these drones kept their distance.",
    zh: "位置上报过于稀疏或不均匀，无法确定这些无人机是否保持了间距。",
  },
  boundaryUncertain: {
    en: "Positions came too seldom to tell whether these drones kept within the fences and under the ceiling.",
    zh: "位置上报过于稀疏，无法确定这些无人机是否始终在围栏和高度上限之内。",
  },
  plannedMissing: {
    en: "Drones that the plan has in flight were not heard. Check their link and their slots.",
    zh: "计划中应在飞行的无人机没有传来位置。请检查其链路和机位。",
  },
  nothingCompared: {
    en: "Nothing was compared with the plan: they share no drone or no time. Check its slots and its offset.",
    zh: "未能与计划作任何对比：二者没有共同的无人机或时段。请检查其机位和时间偏移。",
  },
  slotsNotCompared: {
    en: "Slots have no aircraft, because the one of that id flies another: {slots}.",
    zh: "以下机位没有飞行器（同编号的飞行器执飞其他机位）：{slots}。",
  },
});
