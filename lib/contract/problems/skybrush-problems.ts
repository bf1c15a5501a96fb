import { MAX_LINE_BYTES, SKYBRUSH_PORT, type SkybrushFault } from "../limits/skybrush-limits.ts";
import { defineMessages, type Wording } from "../messages/define-messages.ts";

const MAX_LINE_MIB = MAX_LINE_BYTES / 2 ** 20;

export const SKYBRUSH_FAULTS: Record<SkybrushFault, Wording> = {
  skybrushNotJson: {
    en: `A line is not a message in JSON. Check that this is Skybrush Server's TCP port, usually ${SKYBRUSH_PORT}.`,
    zh: `有一行不是 JSON 消息。请确认这是 Skybrush 服务器的 TCP 端口（通常为 ${SKYBRUSH_PORT}）。`,
  },
  skybrushLineTooLong: {
    en: `A line was too large to read, and was skipped. The limit is ${MAX_LINE_MIB} MiB. Check the port, or split the fleet between servers.`,
    zh: `有一行过大，已跳过（上限 ${MAX_LINE_MIB} MiB）。请检查端口，或将机队分到多台服务器。`,
  },
  skybrushLineUnfinished: {
    en: "The rest of a line never came. Check the network to the server.",
    zh: "有一行的剩余部分始终没有到达。请检查与服务器之间的网络。",
  },
  skybrushBadStatus: {
    en: "A drone's status has no time, or an impossible name or position, which was skipped. Check the server's log.",
    zh: "有无人机状态缺少时间，或其名称、位置无效，已跳过。请查看服务器日志。",
  },
  skybrushLate: {
    en: "Statuses came seconds late, and were skipped. Check the server's load and the network to it.",
    zh: "状态延迟了数秒才到达，已跳过。请检查服务器负载及网络。",
  },
  skybrushNoId: {
    en: "No id is left for a further drone. Remove the server in the settings and add it again, which frees its old ids.",
    zh: "没有可分配给新无人机的编号。请在设置中移除该服务器后重新添加，以释放旧编号。",
  },
};

/** What ingest reports about Skybrush Servers. */
export const skybrushProblems = defineMessages({
  skybrushDown: {
    severity: "error",
    en: "Skybrush Server {address} cannot be reached ({reason}), so its drones are not heard. Check that it runs, its address and the network.",
    zh: "无法连接 Skybrush 服务器 {address}（{reason}），收不到其无人机的数据。请检查它是否在运行，以及地址和网络。",
    by: "reason",
    cases: {
      closed: {
        en: `Skybrush Server {address} closed the connection, so its drones are not heard. Check that it runs, and that this is its TCP port, usually ${SKYBRUSH_PORT}.`,
        zh: `Skybrush 服务器 {address} 关闭了连接，收不到其无人机的数据。请检查它是否在运行，且这是其 TCP 端口（通常为 ${SKYBRUSH_PORT}）。`,
      },
      silent: {
        en: "Skybrush Server {address} does not answer, so its drones are not heard. Check its machine, its address and the network.",
        zh: "Skybrush 服务器 {address} 没有响应，收不到其无人机的数据。请检查其主机、地址和网络。",
      },
    },
  },
  skybrushSignInNeeded: {
    severity: "error",
    en: "Skybrush Server {address} asks for sign-in. Give it a user and a password, or a token, in the settings.",
    zh: "Skybrush 服务器 {address} 要求登录。请在设置中填写用户名和密码，或令牌。",
  },
  skybrushSignInRefused: {
    severity: "error",
    en: "Skybrush Server {address} refused the sign-in. Correct the user and the password in the settings.",
    zh: "Skybrush 服务器 {address} 拒绝了登录。请在设置中更正用户名和密码。",
  },
  skybrushIdsMoved: {
    severity: "warning",
    en: "Skybrush drones that were given other ids, since MAVLink or LDLink drones took theirs: {count:grouped}. If they are the same aircraft, each now shows twice: stop the forwarding, then remove the server and add it again. If not, give it an id offset.",
    zh: "{count:grouped} 架 Skybrush 无人机的编号被 MAVLink 或 LDLink 无人机占用，已改用其他编号。若是同一批飞行器，每架会显示两次：请停止转发，再移除该服务器并重新添加。否则请为其设置编号偏移。",
  },
  groundStationOnly: {
    severity: "warning",
    en: "Only a ground station is heard, at {address}, and no aircraft. If it is Skybrush Server, which forwards none, add it in the settings. Otherwise check its forwarding.",
    zh: "只收到来自 {address} 的地面站数据，没有飞行器。若它是 Skybrush 服务器（不转发飞行器数据），请在设置中添加；否则请检查其转发设置。",
    api: `Only a ground station is heard, at {address}, and no aircraft. If it is Skybrush Server, which forwards none, read its port ${SKYBRUSH_PORT} with --skybrush or the setting skybrushServers. Otherwise check its forwarding.`,
  },
});
