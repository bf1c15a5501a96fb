import { defineMessages } from "./define-messages.ts";

export const runtimeMessages = defineMessages({
  outOfMemory: {
    en: "It takes more memory than one file may have. Split it, or export less of it.",
    zh: "读取它所需的内存超过了单个文件的上限。请拆分文件，或减少导出的内容。",
  },
  storedDataUnreadable: {
    en: "Damaged, or from a newer version, and left untouched: {files}. Restore it, move it away, or update Swarmstage.",
    zh: "以下文件已损坏或来自更新的版本，未作改动：{files}。请恢复或移走该文件，或升级 Swarmstage。",
  },
  storeFailed: {
    en: "{file} cannot be written ({reason}). Free some space, or choose another --data-dir.",
    zh: "无法写入 {file}（{reason}）。请释放空间，或用 --data-dir 另选目录。",
  },
  busDown: {
    en: "The bus is down, so {service} cannot be reached. Check that NATS is running.",
    zh: "总线已断开，无法连接 {service}。请检查 NATS 是否在运行。",
  },
  busWentDown: {
    en: "The bus went down before {service} answered. Check that NATS is running, and whether the request took effect.",
    zh: "{service} 应答之前总线已断开。请检查 NATS 是否在运行，并确认该请求是否已生效。",
  },
  noProblemToAcknowledge: {
    en: "That problem has already cleared.",
    zh: "该问题已经消除。",
    api: "No problem {code} stands. GET /problems lists those that do.",
  },
  serviceNotAnswering: {
    en: "The {service} service is not answering. Start it, or read its log.",
    zh: "{service} 服务没有响应。请启动该服务，或查看其日志。",
  },
  serviceUnreachable: {
    en: "The {service} service did not answer at {url}. Check that it runs, and that its machine can be reached.",
    zh: "{service} 服务在 {url} 没有响应。请确认它正在运行，且其所在主机可以访问。",
    api: "The {service} service did not answer at {url} ({cause}). Check that it runs, and that its --ops-host can be reached from this machine.",
  },
  serviceFailed: {
    en: "A service failed to carry this out. Its log has the cause.",
    zh: "服务未能执行该操作，原因见其日志。",
    api: "{method} failed: {cause}",
  },
  fileRequestFailed: {
    en: "The {service} service failed. Its log has the cause.",
    zh: "{service} 服务出错，原因见其日志。",
  },
  serviceOutdated: {
    en: "The {service} service is too old for this. Update it.",
    zh: "{service} 服务版本过旧，无法执行该操作。请升级。",
    api: "This {service} cannot {task}. Update it.",
  },
  portForGateways: { en: "This port is for gateways. Use the API instead.", zh: "此端口仅供网关使用。请改用 API。" },
  serviceReplaced: {
    en: "The {service} service was replaced before it answered. Check whether the change was made, and try again.",
    zh: "{service} 服务在应答前已被替换。请检查更改是否已生效，然后重试。",
  },
  requestTooLate: {
    en: "The request was held up for too long, and was not carried out. Send it again.",
    zh: "请求等待过久，未被执行。请重新发送。",
  },
  listenPortInUse: {
    en: "{protocol} port {port} is in use. Close the program that holds it, perhaps another Swarmstage, or choose another port.",
    zh: "{protocol} 端口 {port} 已被占用。请关闭占用它的程序（可能是另一个 Swarmstage），或另选端口。",
    api: "{protocol} port {port} is in use. Close the program that holds it, perhaps another Swarmstage, or choose another with {portFlag}.",
  },
  listenPortForbidden: {
    en: "This user may not listen on {protocol} port {port}. Choose another port.",
    zh: "当前用户无权监听 {protocol} 端口 {port}。请另选端口。",
    api: "This user may not listen on {protocol} port {port}. Choose another with {portFlag}.",
  },
  listenAddressForeign: {
    en: "{host} is not an address of this machine. Choose one of its own.",
    zh: "{host} 不是本机的地址。请选择本机的一个地址。",
    api: "{host} is not an address of this machine. Choose one of its own with {hostFlag}.",
  },
  listenFailed: {
    en: "Cannot listen on {protocol} {host}:{port}. Check the address and the port.",
    zh: "无法监听 {protocol} {host}:{port}。请检查地址和端口。",
    api: "Cannot listen on {protocol} {host}:{port} ({cause}). Check {hostFlag} and {portFlag}.",
  },
});
