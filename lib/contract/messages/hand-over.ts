import { defineMessages } from "./define-messages.ts";

/** Why a service was not handed over to its standby. */
export const handOverMessages = defineMessages({
  noSuchOwner: {
    en: "Only these services have standbys: {services}.",
    zh: "只有以下服务可设备用：{services}。",
  },
  noReadyStandby: {
    en: "The {service} service has no standby that is up to date. Start one, or wait until it has caught up.",
    zh: "{service} 服务没有已同步的备用。请启动备用服务，或等待其同步完成。",
  },
  handOverWithoutQuorum: {
    en: "Too few NATS nodes answer, so {service} stays where it is. Start the missing nodes.",
    zh: "响应的 NATS 节点不足，{service} 仍留在原处。请启动缺失的节点。",
  },
  handOverUnfinished: {
    en: "The standby of {service} has not taken over yet. Watch the list of services, and read its log.",
    zh: "{service} 的备用服务尚未接管。请留意服务列表，并查看其日志。",
  },
});
