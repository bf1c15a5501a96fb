import { defineStrings } from "#ui/language/strings.ts";
import type { Unknown } from "./standing.ts";

export const strings = defineStrings(
  {
    alarms: "Alarms",
    none: "No problems",
    healthUnknown: (count: string) => `Health unknown for ${count} aircraft; no other problem is known`,
    healthUnknownHint: "Pre-flight says what was not heard",
    noProblems: "Anything that needs you is listed here, with what to do. Nothing does now.",
    unknown: {
      streamFailed: "This page cannot read the stream: the picture is frozen, and problems are unknown",
      offline: "No connection: problems are unknown",
      safetySilent: "Nothing is being checked",
      waiting: "Problems are not known yet",
    } satisfies Record<Unknown, string>,
    advice: {
      streamFailed: "This page keeps failing to read the stream, and keeps trying. Reload it, or use another station.",
      offline: "Problems are unknown until the connection is back.",
      safetySilent: "The safety service is silent or hears no swarm, so it can raise no alarm.",
      waiting: "Waiting for the services to report.",
    } satisfies Record<Unknown, string>,
    more: (count: number) => `+${count} more`,
    inspect: (id: number) => `Inspect drone ${id}`,
    announce: (severity: string) => `${severity} in the alarm strip`,
    severities: { info: "Note", warning: "Warning", error: "Error" },
    acknowledge: "Acknowledge",
    acknowledgeHint: "Quiets it at every station, until it worsens or returns",
    acknowledged: "Acknowledged",
  },
  {
    alarms: "告警",
    none: "没有问题",
    healthUnknown: (count) => `${count} 架飞行器的健康状态未知；未发现其他问题`,
    healthUnknownHint: "未收到哪些数据，见“飞前检查”",
    noProblems: "需要处理的事项及处理方法会列在这里，目前没有。",
    unknown: {
      streamFailed: "本页面无法读取数据流：画面已冻结，问题未知",
      offline: "连接已断开：问题未知",
      safetySilent: "当前未进行任何检查",
      waiting: "尚不知道是否有问题",
    },
    advice: {
      streamFailed: "本页面读取数据流时反复出错，仍在重试。请重新加载，或改用其他工作站。",
      offline: "连接恢复之前，无法得知是否有问题。",
      safetySilent: "safety 服务没有响应或收不到机群数据，无法发出告警。",
      waiting: "正在等待各服务上报。",
    },
    more: (count) => `另有 ${count} 项`,
    inspect: (id) => `查看无人机 ${id}`,
    announce: (severity) => `告警栏中有${severity}`,
    severities: { info: "提示", warning: "警告", error: "错误" },
    acknowledge: "确认",
    acknowledgeHint: "在所有工作站消音，直到问题加重或再次出现",
    acknowledged: "已确认",
  },
);
