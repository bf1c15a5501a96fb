import { defineMessages } from "../messages/define-messages.ts";

/** What is reported about lighting desks and the rig. */
export const dmxProblems = defineMessages({
  dmxPortUnavailable: {
    severity: "warning",
    en: "DMX is not received. {reason}",
    zh: "无法接收 DMX。{reason}",
  },
  dmxMulticastFailed: {
    severity: "warning",
    en: "DMX that is sent to {address} is not received ({reason}). Check the network, or have the desk send to this machine's own address.",
    zh: "收不到发往 {address} 的 DMX（{reason}）。请检查网络，或让控台直接发送到本机地址。",
  },
  rigUnreadable: {
    severity: "warning",
    en: "The site's lighting rig is not drawn. {reason}",
    zh: "无法显示该场地的灯光系统。{reason}",
  },
  dmxDeskSilent: {
    severity: "warning",
    en: "The lighting desk has fallen silent, so the levels of universe {universes} are unknown. Check the desk and its network.",
    zh: "灯光控台已无数据，Universe {universes} 的电平未知。请检查控台及其网络。",
  },
});
