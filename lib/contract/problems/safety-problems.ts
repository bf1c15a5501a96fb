import type { LiveKind } from "../limits/safety-limits.ts";
import { defineMessages } from "../messages/define-messages.ts";

/** The parameter `hidden` is not empty if real aircraft that a backend hides are among the drones. */
function brokenLimit<En extends string>(severity: "warning" | "error", en: En, zh: string) {
  return {
    severity,
    en: `${en} This concerns real aircraft that a backend hides.`,
    zh: `${zh}其中有被后端遮蔽的真实飞机。`,
    by: "hidden",
    cases: { "": { en, zh } },
  } as const;
}

/** What is reported about the live limits, and about the comparison with a plan. */
export const safetyProblems = defineMessages({
  dronesTooClose: brokenLimit(
    "error",
    "{count:grouped} {count:drone is|drones are} closer than {limit} m to another, down to {worst} m. Move them apart, or hold the show.",
    "{count:grouped} 架无人机间距小于 {limit} m，最近仅 {worst} m。请拉开间距或暂停表演。",
  ),
  dronesTooHigh: brokenLimit(
    "error",
    "{count:grouped} {count:drone is|drones are} above {limit} m, up to {worst} m. Fly lower, or check the anchor's altitude.",
    "{count:grouped} 架无人机高于 {limit} m，最高 {worst} m。请降低高度，或检查锚点海拔。",
  ),
  dronesTooFast: brokenLimit(
    "warning",
    "{count:grouped} {count:drone is|drones are} flying faster than {limit} m/s, up to {worst} m/s. Slow the flight, or check for a jump in position.",
    "{count:grouped} 架无人机水平速度超过 {limit} m/s，最高 {worst} m/s。请减速，或检查位置是否跳变。",
  ),
  dronesClimbingTooFast: brokenLimit(
    "warning",
    "{count:grouped} {count:drone is|drones are} climbing faster than {limit} m/s, up to {worst} m/s. Slow the climb.",
    "{count:grouped} 架无人机上升速度超过 {limit} m/s，最高 {worst} m/s。请放慢上升。",
  ),
  dronesDescendingTooFast: brokenLimit(
    "warning",
    "{count:grouped} {count:drone is|drones are} descending faster than {limit} m/s, up to {worst} m/s. Slow the descent, and check that none is falling.",
    "{count:grouped} 架无人机下降速度超过 {limit} m/s，最高 {worst} m/s。请放慢下降，并确认没有坠落。",
  ),
  dronesAcceleratingTooHard: brokenLimit(
    "warning",
    "{count:grouped} {count:drone is|drones are} accelerating at over {limit} m/s², up to {worst} m/s². Ease the starts, stops and turns.",
    "{count:grouped} 架无人机加速度超过 {limit} m/s²，最高 {worst} m/s²。请放缓起步、停止和转弯。",
  ),
  dronesTooLow: brokenLimit(
    "error",
    "{count:grouped} {count:drone is|drones are} under the lowest altitude of {limit} m above the ground, down to {worst} m. Fly higher, or check the anchor's altitude and the terrain.",
    "{count:grouped} 架无人机低于最低离地高度 {limit} m，最低 {worst} m。请升高，或检查锚点海拔和地形。",
  ),
  fenceBreached: brokenLimit(
    "error",
    "{count:grouped} {count:drone is|drones are} on the wrong side of a fence ({fence}), by up to {worst} m. Fly back, or land.",
    "{count:grouped} 架无人机越过围栏（{fence}），最远 {worst} m。请飞回或降落。",
  ),
  dronesUnchecked: {
    severity: "warning",
    en: "{count:grouped} {count:drone is|drones are} not being checked: the position stopped, froze or jumped in flight. Watch the sky, and check the link.",
    zh: "{count:grouped} 架无人机未受检查：其位置在飞行中中断、冻结或跳变。请目视观察，并检查链路。",
  },
  distanceUncertain: {
    severity: "warning",
    en: "{count:grouped} drones seem too close, by less than the uneven timing of their positions can explain. Watch them, and check the link.",
    zh: "{count:grouped} 架无人机的间距似乎过近，但差值在位置到达时间不均的误差之内。请留意观察，并检查链路。",
  },
  safetyOverloaded: {
    severity: "error",
    en: "The safety checks could not cover {count:grouped} of the drones, for up to {longestS} s at a time. Free some CPU, run safety on another machine, or spread the swarm out.",
    zh: "安全检查未能覆盖 {count:grouped} 架无人机，每次最长 {longestS} 秒。请释放 CPU、在另一台机器上运行 safety 服务，或拉开机群间距。",
  },
  terrainUnavailable: {
    severity: "error",
    en: "The safety checks cannot get the terrain, so they take the wrong ground. Check the control service.",
    zh: "安全检查无法取得地形，所用的地面不正确。请检查 control 服务。",
  },
  beyondTerrain: {
    severity: "warning",
    en: "{count:grouped} {count:drone is|drones are} where the terrain has ended or has no data, so the height above the ground is unknown. Use terrain that covers the flight.",
    zh: "{count:grouped} 架无人机位于地形范围之外或地形无数据处，离地高度未知。请使用覆盖整个飞行范围的地形。",
  },
  terrainMapUnused: {
    severity: "warning",
    en: "The site has a terrain map, but the checks take the ground to be level. Take the terrain from it under Site › Scenery › Ground.",
    zh: "场地有地形地图，但安全检查仍按平地处理。请在“场地 › 场景 › 地面”中从该地图取得地形。",
  },
  anchorOffTerrain: {
    severity: "warning",
    en: "At the anchor the terrain's height is {heightM} m, not 0. Unless the anchor is off the ground, correct its altitude under Site › Scenery › Ground.",
    zh: "锚点处的地形高度为 {heightM} m，而不是 0。除非锚点不在地面上，否则请在“场地 › 场景 › 地面”中修正其海拔。",
  },
  safetySkipping: {
    severity: "warning",
    en: "The safety checks cannot keep up and are skipping frames, so alarms come late and paths are taken for straight. Free some CPU, or run safety on another machine.",
    zh: "安全检查跟不上数据，正在跳帧，告警会延迟，帧间路径按直线处理。请释放 CPU，或在另一台机器上运行 safety 服务。",
  },
  offPlan: {
    severity: "warning",
    en: "Drones that strayed over {limitM} m from the plan: {count:grouped}. The furthest is drone {worstId}, at {worstM} m. Check them; if all are off, check the show clock, the placement and the slots.",
    zh: "{count:grouped} 架无人机偏离计划超过 {limitM} 米，最远的是 {worstId} 号（{worstM} 米）。请检查这些无人机；若全部偏离，请检查表演时钟、摆放位置和机位表。",
  },
  plannedMissing: {
    severity: "warning",
    en: "Planned drones that are absent, or have had no position for 2 s: {count:grouped}. Check their link, or give their slots to the aircraft that fly them.",
    zh: "计划中有 {count:grouped} 架无人机未出现，或已 2 秒没有位置数据。请检查链路，或将其机位分配给实际执飞的无人机。",
  },
  fencesNotUnderstood: {
    severity: "warning",
    en: "A height or a shape in the file of these fences was not understood, so they may not be as it meant them: {names}. Edit each in the Fences panel, and finish it.",
    zh: "以下围栏的文件中有未能识别的高度或形状，围栏可能与文件原意不符：{names}。请在“围栏”面板中逐个编辑并完成。",
  },
  fencesUnplaced: {
    severity: "error",
    en: "These fences are not being checked, since they are given on Earth and there is no anchor: {names}. Set the anchor.",
    zh: "以下围栏以经纬度给出，但目前没有锚点，因此未被检查：{names}。请设置锚点。",
  },
  showLimitsUnconfirmed: {
    severity: "warning",
    en: "The sequencer does not tell which show is compared, so the limits of the last one stay in force. Start the sequencer, or read its log.",
    zh: "序列器未告知正在比对哪个表演，因此上一个表演的限值继续生效。请启动序列器，或查看其日志。",
  },
});

export const PROBLEM_OF_KIND = {
  distance: "dronesTooClose",
  altitude: "dronesTooHigh",
  speed: "dronesTooFast",
  climb: "dronesClimbingTooFast",
  descent: "dronesDescendingTooFast",
  acceleration: "dronesAcceleratingTooHard",
  fence: "fenceBreached",
  floor: "dronesTooLow",
} as const satisfies Record<LiveKind, keyof typeof safetyProblems>;
