// Why the fleet is not ready, besides the reasons of each aircraft's own health.
import { fillTemplate, type Language, PUNCTUATION } from "../messages/define-messages.ts";
import { REASON_CODES, type Reason, reasonOf, reasonsOf } from "./reasons.ts";

// biome-ignore format: a table of words
const FAULTS = reasonsOf("error", {
  showFailed: ["Show failed its check", "表演未通过检查",
    "The show “{name}” failed its safety check. Read the findings, and mend the show or its limits.",
    "表演“{name}”未通过安全检查。请查看检查结果，并修改表演或其限值。"],
  showBreaksSiteFence: ["Show breaks a site fence", "表演违反场地围栏",
    "Where it is placed, the show “{name}” breaks a fence of this site. Move the show, or correct the fence.",
    "按当前摆放，表演“{name}”会违反本场地的围栏。请移动表演，或修正围栏。"],
  showNotAsApproved: ["Not the approved show", "与批准的表演不符",
    "“{name}” was approved as version {version}, and what is loaded is another version, or was edited or moved since. Restore what was approved, or have an admin approve this.",
    "“{name}”获批准的是版本 {version}，而当前载入的是其他版本，或在批准后被编辑、移动过。请恢复已批准的内容，或请管理员重新批准。"],
  grounded: ["Grounded", "已停飞",
    "It is grounded ({notes}). Take it off the field, or release it in the Logbook.",
    "它已被停飞（{notes}）。请将其撤出场地，或在“履历”中解除停飞。"],
  slotEmpty: ["Slot empty", "机位空缺",
    "The aircraft for this slot has not been heard. Switch it on, or give its slot to a spare.",
    "未收到该机位飞行器的数据。请将其开机，或把机位分配给备机。"],
  slotsUnassigned: ["Slot has no aircraft", "机位未分配飞行器",
    "These slots have no aircraft, since theirs flies another slot: {slots}. Give each one in the slot table.",
    "以下机位的飞行器已分配给其他机位：{slots}。请在机位表中为其分配飞行器。"],
  farOffSlot: ["Far from its slot", "远离机位",
    "It stands more than {distanceM} m from its take-off point. Check its slot, the show's placement and the anchor.",
    "距起飞点超过 {distanceM} 米。请检查其机位、表演的摆放和锚点。"],
});

// biome-ignore format: a table of words
const WARNINGS = reasonsOf("warning", {
  offSlot: ["Off its slot", "偏离机位",
    "It stands more than {distanceM} m from its take-off point. Move it there.",
    "距起飞点超过 {distanceM} 米。请将其移到起飞点。"],
  wrongHeading: ["Wrong heading", "朝向不对",
    "It is turned more than {headingDeg}° from the show's heading. Turn it, or check its compass.",
    "与表演的朝向相差超过 {headingDeg}°。请调整朝向，或检查罗盘。"],
  diskSpaceLow: ["Low disk space", "磁盘空间不足",
    "The flight recorder needs {neededMb} MB free for this fleet, and has less. Free some space: Recordings offers the oldest automatic ones for removal.",
    "飞行记录器需要为此机群预留 {neededMb} MB，当前空间不足。请释放空间：“录制”面板会列出可删除的最早自动录制。"],
  recorderFailing: ["Flight recorder failing", "飞行记录器故障",
    "Recordings cannot be written, or the last one failed. Check the disk and the data folder, then press Record to try it.",
    "无法写入录制，或上一次录制失败。请检查磁盘和数据文件夹，然后按“录制”试录。"],
});

// biome-ignore format: a table of words
const UNKNOWNS = reasonsOf("info", {
  serviceDown: ["Service down", "服务无响应",
    "Not answering: {services}. Start it again, and check its log.",
    "以下服务没有响应：{services}。请重新启动，并检查其日志。"],
  groundingsUnknown: ["Groundings unknown", "停飞情况未知",
    "The list of grounded aircraft cannot be read. Restore or remove the file that Problems names, and restart.",
    "无法读取停飞名单。请恢复或移除“问题”中指出的文件，然后重新启动。"],
  noAircraft: ["No aircraft", "没有飞行器",
    "No aircraft reports its health; the demo and played-back drones do not count. Connect MAVLink or Skybrush Server.",
    "没有飞行器报告健康状态；演示和回放的无人机不计在内。请接入 MAVLink 或 Skybrush Server。"],
  senderConflict: ["Two senders", "发送端冲突",
    "Two senders drive the same drones, so one aircraft may hide another. Stop one, or give it an id offset.",
    "两个发送端在驱动相同的无人机，飞行器可能互相遮盖。请停止其中一个，或为其设置编号偏移。"],
  neverHeard: ["Never heard", "从未收到数据",
    "It is in the roll call, and has not been heard. Switch it on, or correct the expected drones.",
    "它在点名名单中，但从未收到其数据。请将其开机，或更正应到编号。"],
  lost: ["Lost", "已失联",
    "It was heard, and has fallen silent. Check its power and its link, or clear it if it is gone for good.",
    "曾收到其数据，现已中断。请检查电源和链路；若不再使用，可将其清除。"],
  noHealth: ["No health reported", "未报告健康状态",
    "It reports no health, as with LDLink. Forward its MAVLink too, or check it in the ground station.",
    "它不报告健康状态（例如使用 LDLink 时）。请同时转发其 MAVLink，或在地面站检查。"],
  positionUnknown: ["Position unknown", "位置未知",
    "It is heard, but has not lately given a position. Check its GPS and its telemetry.",
    "仍有信号，但近期没有位置数据。请检查 GPS 和遥测设置。"],
  headingUnknown: ["Heading unknown", "朝向未知",
    "The show gives it a heading, and it reports none. Check its compass and its telemetry.",
    "表演规定了朝向，但它未报告朝向。请检查罗盘和遥测设置。"],
  takeOffUnknown: ["Take-off point unknown", "起飞点未知",
    "The compared recording begins without this drone. Compare the show that it will fly.",
    "所对比的录制在开始时没有这架无人机。请改为对比它将要飞的表演。"],
  showIncomplete: ["Show check incomplete", "表演检查不完整",
    "Part of the show “{name}” could not be checked. Its safety check says which.",
    "表演“{name}”有部分内容未能检查。详见其安全检查结果。"],
  showUnchecked: ["Show not checked", "表演未能检查",
    "The show “{name}” could not be checked. Run its safety check to see why.",
    "未能检查表演“{name}”。请运行其安全检查以查看原因。"],
  showChecking: ["Checking the show", "正在检查表演",
    "The show “{name}” is being checked. Wait for the result.",
    "正在检查表演“{name}”。请等待结果。"],
  checklistOpen: ["Checklist not done", "检查单未完成",
    "Items of the checklist that are not ticked: {count}.",
    "检查单中还有 {count} 项未勾选。"],
});

// biome-ignore format: a table of words
const NOT_CHECKED = reasonsOf("info", {
  simulated: ["Simulated aircraft", "模拟飞行器",
    "It says that it is simulated, as a training fleet does. The verdict says nothing of any real aircraft with its id.",
    "它自称为模拟飞行器（例如训练机群）。此结论不适用于同编号的真实飞行器。"],
  noShowCompared: ["No show compared", "未对比表演",
    "No show is compared with the fleet, so neither slots nor a show were checked.",
    "没有与机群对比的表演，因此未检查机位和表演。"],
  recorderOff: ["Flight recorder off", "飞行记录器已关闭",
    "The flight will not record itself. Press Record, or turn the flight recorder on in Settings.",
    "飞行不会被自动录制。请按“录制”，或在设置中开启飞行记录器。"],
  diskSpaceUnknown: ["Disk space unknown", "磁盘空间未知",
    "The disk does not tell how much is free, so the room for the flight's recording was not checked.",
    "磁盘未报告剩余空间，因此未检查是否足够录制本次飞行。"],
  showGivesNoHeading: ["Show gives no heading", "表演未规定朝向",
    "The show gives it no heading, so its heading was not checked.",
    "表演未规定其朝向，因此未检查朝向。"],
  airborne: ["In the air", "已在空中",
    "It has taken off, so its take-off point and heading are no longer checked.",
    "它已起飞，不再检查其起飞点和朝向。"],
});

const OWN_REASONS = { ...FAULTS, ...WARNINGS, ...UNKNOWNS, ...NOT_CHECKED };
export type ReadinessCode = keyof typeof OWN_REASONS;

/** Among reasons of one severity, the order in which they are listed. */
export const READINESS_ORDER: readonly string[] = [
  ...["showFailed", "showBreaksSiteFence", "showNotAsApproved", "grounded", "serviceDown", "noAircraft"],
  ...REASON_CODES,
  ...Object.keys(OWN_REASONS),
];

/** For a code of readiness or of health. */
export function readinessReasonOf(code: string): Reason {
  return Object.hasOwn(OWN_REASONS, code) ? OWN_REASONS[code as ReadinessCode] : reasonOf(code);
}

/** What is wrong, and the remedy, as the crew reads it. */
export function describeReadinessReason(
  { code, params }: { code: string; params: Record<string, string> },
  language: Language,
): string {
  return fillTemplate(readinessReasonOf(code).detail[language], params, ({ detail }) => detail, PUNCTUATION[language]);
}

export const READINESS_VERDICT_LABELS = {
  go: { en: "Go", zh: "可以起飞" },
  noGo: { en: "No go", zh: "不可起飞" },
  unknown: { en: "Unknown", zh: "未知" },
};
