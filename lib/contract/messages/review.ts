import { defineMessages, type Wording } from "./define-messages.ts";
import { REASONS } from "./health-reasons.ts";

/** `{reason}` is the code of a reason of an aircraft's health, and reads as its label. */
function withReason<En extends string>(en: En, zh: string) {
  const cases = Object.entries(REASONS).map(([code, { label }]): [string, Wording] => [
    code,
    { en: en.replace("{reason}", label.en), zh: zh.replace("{reason}", label.zh) },
  ]);
  return { en, zh, by: "reason", cases: Object.fromEntries(cases) } as const;
}

/** Why a drone was unusual. They have no subject, so that they also serve for many drones. */
export const troubleMessages = defineMessages({
  strayedFromPlan: {
    en: "Strayed up to {worstM} m from the plan, where {limitM} m is allowed.",
    zh: "偏离计划最远 {worstM} 米，允许值为 {limitM} 米。",
  },
  raisedAlarm: {
    en: "Raised an alarm for flying too fast.",
    zh: "因飞行过快触发告警。",
    by: "problem",
    cases: {
      fenceBreached: { en: "Was on the wrong side of a fence.", zh: "越过了围栏。" },
      dronesTooHigh: { en: "Flew above the highest altitude.", zh: "飞行高度超过上限。" },
      dronesTooLow: { en: "Flew under the lowest altitude.", zh: "飞行高度低于下限。" },
    },
  },
  droppedOut: { en: "Gave no position in the air for {forS} s.", zh: "在空中有 {forS} 秒没有位置数据。" },
  droppedOutOften: {
    en: "Gave no position in the air {count:grouped} times, for up to {forS} s.",
    zh: "在空中 {count:grouped} 次没有位置数据，最长 {forS} 秒。",
  },
  lostInFlight: {
    en: "Gave a last position {heightM} m up, and none in the {forS} s since.",
    zh: "最后的位置在 {heightM} 米高处，此后 {forS} 秒再无位置数据。",
  },
  voltageSagged: {
    en: "The battery sagged to {value} V while the fleet had {fleet} V.",
    zh: "电池电压跌至 {value} V，而机群为 {fleet} V。",
  },
  chargeSagged: {
    en: "The battery fell to {value}% while the fleet had {fleet}%.",
    zh: "电量降至 {value}%，而机群为 {fleet}%。",
  },
  reportedInFlight: withReason("In flight: {reason}.", "飞行中：{reason}。"),
  reportedOnGround: withReason("On the ground, without taking off: {reason}.", "在地面且未起飞：{reason}。"),
  sentWarning: { en: "Said “{text}”.", zh: "发出消息“{text}”。" },
  landedOffPlan: {
    en: "Came down while the plan was {aboveM} m higher.",
    zh: "在计划位置仍高出 {aboveM} 米时已落地。",
  },
  landedBeforeFleet: {
    en: "Came down at least {earlyS} s before most of the fleet.",
    zh: "比大部分机群至少提前 {earlyS} 秒落地。",
  },
  cameClose: {
    en: "Came within {distanceM} m of drone {otherId}.",
    zh: "与 {otherId} 号无人机最近仅 {distanceM} 米。",
  },
  manyDronesAlike: {
    en: "{count:grouped} drones alike. The worst: {worst}",
    zh: "{count:grouped} 架无人机情况相同。最严重的：{worst}",
  },
});

/** What a review cannot tell, and its refusals. */
export const reviewMessages = defineMessages({
  reviewHasNoPlan: {
    en: "The flight was not compared with a plan, so it is not known who strayed. Set its plan to find out.",
    zh: "此次飞行未与计划对比，无法得知哪些无人机偏离。为其设置计划后即可得知。",
  },
  reviewNotCompared: {
    en: "These drones flew, but not in the plan's slots or time, so it is not known if they strayed: {ids}.",
    zh: "以下无人机曾飞行，但不在计划的机位或时段内，无法得知是否偏离：{ids}。",
  },
  reviewPlannedMissing: {
    en: "These drones are in the plan, but never gave a position: {ids}.",
    zh: "以下无人机在计划中，但从未传来位置：{ids}。",
  },
  reviewPlanRevised: {
    en: "The show or its clock was changed in flight. Deviations before that are measured again when the recording ends.",
    zh: "表演或其时钟在飞行中有改动。此前的偏差将在录制结束后重新计算。",
  },
  reviewSetupDamaged: {
    en: "The recording's plan or limits are damaged, so no plan and the outdoor limits are used.",
    zh: "录制中的计划或限值已损坏，因此未使用计划，限值按室外预设。",
  },
  reviewHasNoBattery: {
    en: "No battery was recorded for these drones, so it is not known if they sagged: {ids}.",
    zh: "以下无人机没有电池记录，无法得知电压是否下跌：{ids}。",
  },
  reviewHasNoHealth: {
    en: "The health of these drones was not recorded, so they may have had other faults: {ids}.",
    zh: "以下无人机的健康状态未被记录，可能还有其他故障：{ids}。",
  },
  reviewHasFrozen: {
    en: "These drones' positions stopped dead in flight, and may have frozen: {ids}.",
    zh: "以下无人机的位置在飞行中骤然停止，可能已冻结：{ids}。",
  },
  reviewHasGaps: {
    en: "The recording lacks data in {count:grouped} {count:place|places}, from {fromS} s on.",
    zh: "录制自 {fromS} 秒起有 {count:grouped} 处数据缺失。",
  },
  reviewAnchorMoved: {
    en: "The anchor was moved, first at {fromS} s. A jump in the path or the height there is the origin's, and was not flown.",
    zh: "锚点曾被移动，首次在 {fromS} 秒。该处轨迹或高度的跳变来自原点的移动，并非实际飞行。",
  },
  reviewHasDamage: {
    en: "{forS} s of the recording are damaged and left out, from {fromS} s on.",
    zh: "录制自 {fromS} 秒起共有 {forS} 秒已损坏，未计入。",
  },
  reviewEventsLacking: {
    en: "Some of the recording's messages and alarms are damaged or were left out.",
    zh: "录制中的部分消息和告警已损坏或未被记录。",
  },
  reviewSawNoFlight: { en: "No drone is known to have taken off.", zh: "没有已知起飞的无人机。" },
  reviewNeedsRecording: {
    en: '"{name}" is a show, and only a recording can be reviewed. Choose one from Recordings.',
    zh: "“{name}”是表演，只有录制才能复盘。请在“录制”中选择。",
  },
  incidentDroneCount: { en: "Choose 1 to {most} drones for one report.", zh: "每份报告请选择 1 到 {most} 架无人机。" },
  incidentSpanEmpty: {
    en: "Choose a span that ends after it begins, within the recording's {untilS} s.",
    zh: "请在录制的 {untilS} 秒内选择时段，且结束须晚于起始。",
  },
  reviewHasNoSuchDrone: {
    en: "Drone {id} is not in this recording. Choose one that is.",
    zh: "此录制中没有 {id} 号无人机。请选择其中已有的无人机。",
  },
});
