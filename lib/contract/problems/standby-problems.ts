import { defineMessages } from "../messages/define-messages.ts";
import { replicaMessages } from "../messages/replica.ts";

/** What a stage with JetStream reports. */
export const standbyProblems = defineMessages({
  tookOver: {
    severity: "warning",
    en: "The standby of {service} on {machine} has taken over. Find out why the other one stopped, and start it again as the standby.",
    zh: "{machine} 上的 {service} 备用服务已接管。请查明原服务停止的原因，并将其重新启动作为备用。",
  },
  standbyLost: {
    severity: "warning",
    en: "No standby any more: {services}. If these fail, nothing takes over. Start the standby again, and check its machine and network.",
    zh: "以下服务已没有备用：{services}。一旦故障将无法接管。请重新启动备用服务，并检查其主机和网络。",
  },
  standbyBehind: {
    severity: "warning",
    en: "Standbys that are not up to date: {services}. They cannot take over yet. If this lasts, check their disk and network.",
    zh: "以下服务的备用尚未同步：{services}，暂时无法接管。若持续如此，请检查其磁盘和网络。",
  },
  dataSetAside: {
    severity: "warning",
    en: "Files that the other machines never had were moved to {folder}. Keep what you need, such as the end of a recording, and delete the rest.",
    zh: "其他主机上从未有过的文件已移至 {folder}。请保留需要的内容（例如录制的结尾），并删除其余文件。",
  },
  replicaFull: { severity: "error", ...replicaMessages.replicaFull.wording },
  noQuorum: {
    severity: "error",
    en: "Too few NATS nodes answer. The picture goes on, but changes are refused and no standby can take over. Start the missing nodes, and check their network and disks.",
    zh: "响应的 NATS 节点不足。画面仍会继续，但修改会被拒绝，备用服务也无法接管。请启动缺失的节点，并检查其网络和磁盘。",
  },
});
