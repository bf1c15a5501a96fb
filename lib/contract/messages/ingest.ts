import { defineMessages } from "./define-messages.ts";

const LOOP = "The swarm is re-sent to {target}, so a loop would form.";
const NOT_FOUND = "No machine of that name can be found. Check the spelling, or give its IP address.";
const NOT_UNICAST =
  "Swarmstage never sends to a broadcast or multicast address, since real drones may be listening. Give the address of one machine.";
const OWN_PORT = "That is this stage's own port, and would form a loop. Give another machine or another port.";
const PORT_TWICE = {
  en: "Port {port} cannot be both the UDP port, which takes MAVLink already, and a further MAVLink port. Choose another.",
  zh: "“UDP 端口”本身已接收 MAVLink，端口 {port} 不能同时列入“其他 MAVLink 端口”。请另选一个。",
  rule: "A port cannot be both udpPort, which takes MAVLink already, and one of mavlinkPorts. Choose another.",
} as const;

/** Why ingest's settings cannot be changed. */
export const ingestMessages = defineMessages({
  udpPortIsMavlinkPort: { en: PORT_TWICE.en, zh: PORT_TWICE.zh, api: `udpPort is {port}. ${PORT_TWICE.rule}` },
  mavlinkPortIsUdpPort: { en: PORT_TWICE.en, zh: PORT_TWICE.zh, api: `mavlinkPorts has {port}. ${PORT_TWICE.rule}` },
  dmxPortTwice: {
    en: "UDP port {port} would take both DMX and another input. Give Art-Net, sACN and the drones each their own.",
    zh: "UDP 端口 {port} 不能同时用于 DMX 和其他输入。请为 Art-Net、sACN 和无人机分别指定端口。",
  },
  udpPortInUse: {
    en: "UDP port {port} is in use on {host}. Close the program that holds it, or choose another.",
    zh: "UDP 端口 {port} 在 {host} 上已被占用。请关闭占用它的程序，或另选一个端口。",
    api: "{field} is {port}, which is in use on {host}. Close the program that holds it, or choose another.",
  },
  udpPortStillHeld: {
    en: "Another program still holds UDP port {port}. Close the program that holds it, or choose another.",
    zh: "UDP 端口 {port} 仍被其他程序占用。请关闭占用它的程序，或另选一个端口。",
  },
  udpPortForbidden: {
    en: "This user may not listen on UDP port {port}. Choose a port from 1024 to 65535.",
    zh: "当前用户无权监听 UDP 端口 {port}。请选择 1024 至 65535 之间的端口。",
    api: "{field} is {port}, on which this user may not listen. Choose a port from 1024 to 65535.",
  },
  udpPortWouldLoop: {
    en: `${LOOP} Choose another port, or change the output's targets.`,
    zh: "机群正被转发到 {target}，这样会形成回环。请另选端口，或更改转发目标。",
    api: `{field} is {port}. ${LOOP} Choose another port, or change outputs.`,
  },
  udpBindForeign: {
    en: "{host} is not an address of ingest's machine. Choose one from the list.",
    zh: "{host} 不是 ingest 服务所在机器的地址。请从列表中选择。",
    api: `udpBind is "{host}", which is not an address of ingest's machine. Choose one that /config/interfaces lists.`,
  },
  outputNotFound: {
    en: `{target}: ${NOT_FOUND}`,
    zh: "{target}：找不到该名称的机器。请检查拼写，或填写其 IP 地址。",
    api: `{field} is "{target}". ${NOT_FOUND}`,
  },
  outputNotUnicast: {
    en: `{target}: ${NOT_UNICAST}`,
    zh: "{target}：真实无人机可能正在监听，因此 Swarmstage 从不向广播或组播地址发送。请填写单台机器的地址。",
    api: `{field} is "{target}". ${NOT_UNICAST}`,
  },
  outputIsOwnPort: {
    en: `{target}: ${OWN_PORT}`,
    zh: "{target}：这是本舞台自己的端口，会形成回环。请换一台机器或一个端口。",
    api: `{field} is "{target}". ${OWN_PORT}`,
  },
});
