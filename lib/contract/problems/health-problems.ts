import { defineMessages } from "../messages/define-messages.ts";

/** What state reports of the health of real aircraft. */
export const healthProblems = defineMessages({
  aircraftNotFit: {
    severity: "warning",
    en: "Aircraft with a fault or a warning: {count:grouped} ({ids}), counting any spares and overridden ones. Pre-flight gives the reasons.",
    zh: "{count:grouped} 架飞行器有故障或警告（{ids}），备机和已豁免的也计算在内。原因见“飞前检查”。",
  },
  aircraftHeardTwice: {
    severity: "warning",
    en: "Aircraft that show twice, from Skybrush Server and by MAVLink: {count:grouped}. Counts and separation are wrong. Stop the MAVLink forwarding or remove the server, then clear the drones.",
    zh: "{count:grouped} 架飞行器同时来自 Skybrush 服务器和 MAVLink，各显示两次，数量和间距因此有误。请停止 MAVLink 转发或移除该服务器，然后清除无人机。",
  },
  rtkStopped: {
    severity: "warning",
    en: "RTK corrections have stopped for {count:grouped} aircraft. Check the base station and its link.",
    zh: "{count:grouped} 架飞行器的 RTK 差分数据已中断。请检查基站及其链路。",
  },
  batteryCriticalInFlight: {
    severity: "error",
    en: "Critical battery in flight: aircraft {ids}. Tell the pilot.",
    zh: "飞行器 {ids} 在飞行中电量严重不足。请通知飞手。",
  },
  failsafeInFlight: {
    severity: "error",
    en: "Failsafe in flight: aircraft {ids}. Tell the pilot.",
    zh: "飞行器 {ids} 在飞行中进入失效保护。请通知飞手。",
  },
  errorStageInFlight: {
    severity: "error",
    en: "Error stage in flight: aircraft {ids}. It may be falling. Tell the pilot.",
    zh: "飞行器 {ids} 在飞行中进入错误阶段，可能正在坠落。请通知飞手。",
  },
  rebootedInFlight: {
    severity: "error",
    en: "Reboot in flight: aircraft {ids}. It may be falling. Tell the pilot.",
    zh: "飞行器 {ids} 在空中重启，可能正在坠落。请通知飞手。",
  },
  unplannedLanding: {
    severity: "error",
    en: "Unplanned landing: aircraft {ids}. Tell the pilot, and keep people away from below.",
    zh: "飞行器 {ids} 计划外降落。请通知飞手，并让人员远离其下方。",
  },
  faultInFlight: {
    severity: "error",
    en: "Fault in flight: aircraft {ids}. Tell the pilot, and select one to see its reasons.",
    zh: "飞行器 {ids} 在飞行中出现故障。请通知飞手；选中即可查看原因。",
  },
  warningInFlight: {
    severity: "warning",
    en: "Warnings in flight: aircraft {ids}. Select one to see its reasons.",
    zh: "飞行器 {ids} 在飞行中有警告。选中即可查看原因。",
  },
  gpsWasLost: {
    severity: "warning",
    en: "For a time in flight, aircraft {ids} had no 3D GPS fix. Tell the pilot, and check it before it flies again.",
    zh: "飞行器 {ids} 在飞行中曾失去 3D GPS 定位。请通知飞手，并在再次飞行前检查。",
  },
  gpsLost: {
    severity: "error",
    en: "Airborne without a 3D GPS fix: aircraft {ids}. Each is drawn where it last had one, and may be elsewhere. Tell the pilot.",
    zh: "飞行器 {ids} 在空中失去 3D GPS 定位。画面显示的是其最后的定位，实际位置可能不同。请通知飞手。",
  },
});
