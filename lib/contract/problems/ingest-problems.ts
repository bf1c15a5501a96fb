import { MAX_DRONES } from "#core/drones/columns.ts";
import { type Fault, MAX_CHANNEL_UNIVERSE, MAX_COORDINATE_M, type MavlinkFault } from "../limits/datagram-limits.ts";
import type { SkybrushFault } from "../limits/skybrush-limits.ts";
import { defineMessages, type Language, type Wording } from "../messages/define-messages.ts";
import { SKYBRUSH_FAULTS } from "./skybrush-problems.ts";

/** The keys of a sender's `errors`. */
export type ErrorReason = Fault | MavlinkFault | SkybrushFault;

const MAX_COORDINATE_KM = MAX_COORDINATE_M / 1000;

const ERROR_REASONS: Record<ErrorReason, Wording> = {
  ...SKYBRUSH_FAULTS,
  wrongMagic: {
    en: "The datagram does not start with LDLK. Set the sender to LDLink or MAVLink, or aim it at another port.",
    zh: "数据报不是以 LDLK 开头。请将发送端设为 LDLink 或 MAVLink，或让它改发到其他端口。",
  },
  tooShort: {
    en: "The packet is shorter than the 12-byte header. Check that the sender speaks LDLink.",
    zh: "数据包比 12 字节的包头还短。请确认发送端使用的是 LDLink。",
  },
  missingReservedByte: {
    en: "The packet is exactly one byte short. The sender may be leaving out the reserved byte, the header's twelfth.",
    zh: "数据包恰好少一个字节。发送端可能漏掉了保留字节（包头的第 12 个字节）。",
  },
  truncated: {
    en: "The stated length runs past the end of the datagram. It must count the payload only, and be little-endian.",
    zh: "包头中的长度超出了数据报末尾。长度应只计负载，并采用小端字节序。",
  },
  unknownOpcode: {
    en: "The opcode is unknown. Send drones as LedData (0x10), PositionData (0x20) or StateData (0x30).",
    zh: "操作码未知。请用 LedData (0x10)、PositionData (0x20) 或 StateData (0x30) 发送无人机数据。",
  },
  badLength: {
    en: "The payload is not a whole number of entries. Check the sender's entry layout, and the setting for universe 0.",
    zh: "负载长度不是条目大小的整数倍。请检查发送端的条目格式和 universe 0 的设置。",
    api: "The payload is not a whole number of entries. Check the sender's entry layout, and the universeZero setting.",
  },
  badUniverse: {
    en: `Channel entries name a universe above ${MAX_CHANNEL_UNIVERSE}. Check the sender's universe and its byte order.`,
    zh: `通道条目的 universe 大于 ${MAX_CHANNEL_UNIVERSE}。请检查发送端的 universe 及其字节序。`,
  },
  badCoordinate: {
    en: `A coordinate is not finite or lies beyond ±${MAX_COORDINATE_KM} km, so that drone was skipped. Send metres, as little-endian 32-bit floats.`,
    zh: `有坐标不是有限值或超出 ±${MAX_COORDINATE_KM} 千米，已跳过该无人机。请以米为单位，用小端 32 位浮点数发送。`,
  },
  mavlinkNoFrame: {
    en: "Some bytes are no MAVLink frame. Send only MAVLink to this port, with whole frames in each datagram.",
    zh: "有些字节不属于任何 MAVLink 帧。请只向此端口发送 MAVLink，且每个数据报只包含完整的帧。",
  },
  mavlinkTruncated: {
    en: "The rest of a MAVLink frame never came. Check the link, and the bridge or router on it.",
    zh: "MAVLink 帧的剩余部分始终没有到达。请检查链路及其上的网桥或路由程序。",
  },
  mavlinkIncompatible: {
    en: "A MAVLink frame has an incompatibility flag other than signing. Set the sender to standard MAVLink 2.",
    zh: "MAVLink 帧带有签名以外的不兼容标志。请将发送端设为标准 MAVLink 2。",
  },
  mavlinkBadChecksum: {
    en: "A MAVLink frame has a wrong checksum. Check the radio link, and that the sender uses the standard messages.",
    zh: "MAVLink 帧的校验和错误。请检查无线链路，并确认发送端使用标准消息定义。",
  },
  mavlinkOff: {
    en: "MAVLink is arriving but is switched off. Choose MAVLink 2 in the settings to read it.",
    zh: "收到了 MAVLink，但该功能已关闭。如需读取，请在设置中选择 MAVLink 2。",
    api: "MAVLink is arriving but is switched off. Set mavlinkVersion to v2 to read it.",
  },
  mavlinkV2Refused: {
    en: "MAVLink 2 is arriving, but only version 1 is taken. Choose MAVLink 2 in the settings, which takes both.",
    zh: "收到了 MAVLink 2，但当前只接受版本 1。请在设置中选择 MAVLink 2，它同时接受两个版本。",
    api: "MAVLink 2 is arriving, but only version 1 is taken. Set mavlinkVersion to v2, which takes both.",
  },
  mavlinkBadId: {
    en: `The drone id, (component − 1) × 256 + system + the port's id offset, is outside 0 to ${MAX_DRONES - 1}. Change the component id or the offset.`,
    zh: `无人机编号（(组件号 − 1) × 256 + 系统号 + 端口的编号偏移）不在 0 到 ${MAX_DRONES - 1} 之间。请修改组件号或偏移量。`,
    api: `The drone id, (component − 1) × 256 + system + the port's idOffset, is outside 0 to ${MAX_DRONES - 1}. Change the component id or the offset.`,
  },
  mavlinkBadValue: {
    en: "A MAVLink position or attitude is not finite or is out of range, so it was skipped. Check the aircraft's estimator and the sender's units.",
    zh: "MAVLink 的位置或姿态不是有限值或超出范围，已跳过。请检查飞行器的状态估计和发送端使用的单位。",
  },
  mavlinkTooManySystems: {
    en: "More MAVLink systems and components are sending than can be followed. Check that no fleet is sent to several ports.",
    zh: "正在发送的 MAVLink 系统和组件数量超出了可跟踪的上限。请确认没有把同一机队发往多个端口。",
  },
};

/** What was wrong with a packet, and the remedy. A reason that this version does not know is shown as it is. */
export function describeErrorReason(reason: string, language: Language | "api"): string {
  if (!Object.hasOwn(ERROR_REASONS, reason)) return reason;
  const wording = ERROR_REASONS[reason as ErrorReason];
  return wording[language] ?? wording.en;
}

function badPackets({ en, zh, api = en }: Wording) {
  const opening = "Bad packets: {count:grouped}, the latest from {sender}.";
  return {
    en: `${opening} ${en}`,
    zh: `收到 {count:grouped} 个错误数据包，最近一个来自 {sender}。${zh}`,
    api: `${opening} ${api}`,
  } as const;
}

/** What ingest reports about its traffic, its settings and its output. */
export const ingestProblems = defineMessages({
  parseErrors: {
    severity: "warning",
    ...badPackets({ en: "{reason}", zh: "{reason}" }),
    by: "reason",
    cases: Object.fromEntries(Object.entries(ERROR_REASONS).map(([reason, wording]) => [reason, badPackets(wording)])),
  },
  packetLoss: {
    severity: "warning",
    en: "Packets lost: {count:grouped}, the latest from {sender}. Use a cable rather than Wi-Fi, and keep datagrams to 1,400 bytes.",
    zh: "丢失了 {count:grouped} 个数据包，最近的丢包来自 {sender}。请使用网线而非 Wi-Fi，并将数据报控制在 1,400 字节以内。",
  },
  simulatedAircraft: {
    severity: "warning",
    en: "The aircraft from {sender} are simulated, as a training fleet is. Stop that sender before a real flight.",
    zh: "来自 {sender} 的飞行器是模拟的（例如训练机队）。真实飞行前请停止该发送端。",
  },
  mavlinkPacketLoss: {
    severity: "warning",
    en: "MAVLink packets lost: {count:grouped}, the latest from {sender}. Check the radio link, and that no router on the way filters messages out.",
    zh: "丢失了 {count:grouped} 个 MAVLink 数据包，最近的丢包来自 {sender}。请检查无线链路，并确认途中的路由程序没有过滤消息。",
  },
  kernelDrops: {
    severity: "warning",
    en: "Datagrams dropped by this machine before ingest could read them: {count:grouped}. Close other heavy programs, or have the sender spread each frame's datagrams over time.",
    zh: "{count:grouped} 个数据报在 ingest 读取之前被本机丢弃。请关闭其他高负载程序，或让发送端均匀地发出每帧的数据报。",
  },
  receiveBufferSmall: {
    severity: "warning",
    en: "The UDP receive buffer is {grantedKb} KB instead of {askedKb} KB, too small for this traffic. Raise the system's limit ({command}) and restart.",
    zh: "UDP 接收缓冲区只有 {grantedKb} KB（需要 {askedKb} KB），不足以应对当前流量。请提高系统上限（{command}）后重启。",
    by: "command",
    cases: {
      "": {
        en: "The UDP receive buffer is {grantedKb} KB instead of {askedKb} KB, too small for this traffic. Raise the system's limit and restart.",
        zh: "UDP 接收缓冲区只有 {grantedKb} KB（需要 {askedKb} KB），不足以应对当前流量。请提高系统上限后重启。",
      },
    },
  },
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
