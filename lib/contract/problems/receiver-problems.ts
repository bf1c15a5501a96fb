import { defineMessages } from "../messages/define-messages.ts";

/** What ingest reports about its settings and its output. */
export const receiverProblems = defineMessages({
  inputOff: {
    severity: "warning",
    en: "Input is off, so nothing is received. Turn it on in the settings.",
    zh: "输入已关闭，不会接收任何数据。请在设置中开启。",
    api: "Input is off, so nothing is received. Turn it on in the settings (enableInput).",
  },
  notListening: {
    severity: "error",
    en: "Cannot listen on UDP {address} ({reason}), so nothing is received there. Connect that network, or choose another address or port in the settings.",
    zh: "无法监听 UDP {address}（{reason}），该端口收不到数据。请连接对应网络，或在设置中另选地址或端口。",
    by: "reason",
    cases: {
      EADDRINUSE: {
        en: "Another program held UDP {address}, so nothing is received there. Choose another port in the settings. If that program no longer needs this one, set the same port again.",
        zh: "UDP {address} 曾被其他程序占用，该端口收不到数据。请在设置中另选端口；若该程序不再需要此端口，可重新设置同一端口。",
      },
    },
  },
  senderRefused: {
    severity: "warning",
    en: "Datagrams refused: {count:grouped}, the latest from {address}, which is not an allowed sender. Add it in the settings, or stop it.",
    zh: "已拒收 {count:grouped} 个数据报，最近一个来自 {address}，该地址不在允许的发送端之列。请在设置中添加，或停止该发送端。",
    api: "Datagrams refused: {count:grouped}, the latest from {address}, which is not an allowed sender. Add it in the settings (allowedSenders), or stop it.",
  },
  outputFailed: {
    severity: "warning",
    en: "The swarm cannot be re-sent to {target} ({reason}). Check the network, or correct the target in the settings.",
    zh: "无法将机群转发到 {target}（{reason}）。请检查网络，或在设置中更正目标。",
    api: "The swarm cannot be re-sent to {target} ({reason}). Check the network, or correct the target in the settings (outputs).",
  },
  outputLoop: {
    severity: "warning",
    en: "A loop was cut: our own output comes back from {sender}, and is ignored. Stop that machine passing it back, or remove it in the settings.",
    zh: "已切断回路：本机的输出从 {sender} 传了回来，已被忽略。请让该设备停止回传，或在设置中将其移除。",
    api: "A loop was cut: our own output comes back from {sender}, and is ignored. Stop that machine passing it back, or remove it in the settings (outputs).",
  },
  outputLoopAvoided: {
    severity: "warning",
    en: "Drones not re-sent, so that no loop can form: {count:grouped}. They come from a stage's output, at {sender}. List every target on that stage, and turn output off on this one.",
    zh: "为避免形成回路，{count:grouped} 架无人机未被转发：它们来自 {sender} 的舞台输出。请在该舞台上列出所有目标，并关闭本舞台的输出。",
  },
});
