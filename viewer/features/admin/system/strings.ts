import { defineStrings } from "#ui/language/strings.ts";
import type { FieldName, ThresholdName } from "./fields.ts";

export interface FieldWords {
  label: string;
  hint?: string | undefined;
  /** The name of each cell of a row, where there are several. */
  cells?: string[];
  choices?: Record<string, string>;
}

type Table = Record<Exclude<FieldName, ThresholdName>, FieldWords>;

const fields = (words: Table): Table => words;

export const strings = defineStrings(
  {
    scope: "These are stored by Swarmstage, and change what every station sees.",
    ingest: "Receiver (ingest)",
    parts: {
      input: "Input",
      skybrush: "Skybrush Server",
      dmx: "Lighting desk (DMX)",
      output: "Output",
      stage: "Stage",
      recording: "Recording",
      health: "Health thresholds",
    },
    allInterfaces: "All interfaces",
    add: "Add",
    addTo: (list: string) => `Add to ${list}`,
    remove: (row: string) => `Remove ${row}`,
    edited: "not applied",
    apply: "Apply",
    discard: "Discard",
    applied: "Applied.",
    appliedForNow: (labels: string[]) => `Applied until the next start, when a flag overrides: ${labels.join(", ")}.`,
    retire: (service: string) => `Retire ${service}`,
    retireQuestion: (service: string) => `Run this stage without ${service}?`,
    retireConsequence:
      "Its work stays undone, and no problem says so. It is part of the stage again once it is started.",
    doWithout: "Do without standbys",
    doWithoutQuestion: (services: string) => `Run with no standby for ${services}?`,
    doWithoutConsequence: "Nothing takes over if they fail, and no problem says so until a standby has run again.",
    notANumber: (text: string) =>
      text.trim() ? `“${text}” is not a number. Write it in digits.` : "A number is missing. Fill it in.",
    fields: fields({
      enableInput: { label: "Receive data" },
      udpPort: { label: "UDP port", hint: "Takes LDLink and MAVLink." },
      udpBind: { label: "Listen on" },
      allowedSenders: {
        label: "Allowed senders",
        hint: "With none listed, every address is allowed.",
        cells: ["Address"],
      },
      aircraftSenders: {
        label: "LDLink senders of real aircraft",
        hint: "Their drones are checked by safety even while a show plays, and Play asks before it hides them.",
        cells: ["Address"],
      },
      mavlinkVersion: { label: "MAVLink", choices: { v2: "Versions 1 and 2", v1: "Version 1 only", none: "Off" } },
      mavlinkPorts: {
        label: "More MAVLink ports",
        hint: "The offset is added to the id of each drone on that port.",
        cells: ["Port", "Id offset"],
      },
      skybrushServers: {
        label: "Servers",
        hint: "Only read, never commanded. The port is 5001 unless given. A token goes in Password, with no user.",
        cells: ["Host", "Port", "Id offset", "User", "Password"],
      },
      universeZero: {
        label: "LDLink universe 0",
        choices: { auto: "Automatic", global: "Holds drone ids", channel: "Holds channels" },
      },
      dmxArtnetPort: { label: "Art-Net port", hint: "Usually 6454, which timecode may share. Blank is off." },
      dmxSacnPort: { label: "sACN port", hint: "Usually 5568. Blank is off." },
      dmxArtnetOffset: {
        label: "Art-Net universe offset",
        hint: "With 1, Art-Net's universe 0 is the rig's universe 1.",
      },
      dmxArtnetMerge: {
        label: "Two Art-Net senders",
        choices: { htp: "Highest level (HTP)", ltp: "Latest packet (LTP)" },
      },
      dmxSacnPreview: {
        label: "Show sACN preview data",
        hint: "What a desk sends for visualisers, and not for the real rig.",
      },
      enableOutput: { label: "Re-send the swarm as LDLink" },
      outputs: { label: "Targets", hint: "The demo is never sent.", cells: ["Host", "Port"] },
      heartbeatTimeoutS: { label: "Heartbeat time-out (s)", hint: "A drone that is silent for this long is lost." },
      smoothing: { label: "Default smoothing", hint: "From 0 to 1, for stations that have not chosen their own." },
      expectedIds: { label: "Expected ids", hint: "For the roll call, like 0-9999." },
      flightRecorder: { label: "Flight recorder", hint: "Every flight of real aircraft records itself." },
      heightReference: {
        label: "Aircraft heights",
        hint: "Automatic takes the height above home if an aircraft took off within its GPS error of the stage's ground.",
        choices: { auto: "Automatic", home: "Above home", sea: "Above sea level, less the anchor's" },
      },
      localAxes: {
        label: "LDLink x, y, z",
        hint: "Mends a mirrored or rotated sender.",
        choices: { neu: "North, east, up", nwu: "North, west, up", enu: "East, north, up", ned: "North, east, down" },
      },
      localOriginCm: {
        label: "Local origin (m)",
        hint: "Shifts local coordinates, and never GPS ones.",
        cells: ["North", "East", "Up"],
      },
    }),
    setCells: "Set the cell count",
    takePort: "Take the port",
    addServer: "Add a Skybrush Server",
    serverSettings: "Server settings",
  },
  {
    scope: "这些设置由 Swarmstage 保存，会影响所有工作站。",
    ingest: "接收服务（ingest）",
    parts: {
      input: "输入",
      skybrush: "Skybrush 服务器",
      dmx: "灯光控台（DMX）",
      output: "输出",
      stage: "舞台",
      recording: "录制",
      health: "健康阈值",
    },
    addServer: "添加 Skybrush 服务器",
    serverSettings: "服务器设置",
    allInterfaces: "所有网络接口",
    add: "添加",
    addTo: (list) => `添加到${list}`,
    remove: (row) => `移除${row}`,
    edited: "未应用",
    apply: "应用",
    discard: "放弃修改",
    applied: "已应用。",
    appliedForNow: (labels) => `已应用，但下次启动时将被启动参数覆盖：${labels.join("、")}。`,
    retire: (service) => `停用 ${service}`,
    retireQuestion: (service) => `此舞台不再使用 ${service}？`,
    retireConsequence: "它负责的工作将无人执行，问题列表也不再提示。再次启动后，它会重新加入舞台。",
    doWithout: "不再使用备用",
    doWithoutQuestion: (services) => `${services} 不再使用备用服务？`,
    doWithoutConsequence: "它们故障时将无法接管；在再次运行备用服务之前，问题列表也不再提示。",
    notANumber: (text) => (text.trim() ? `“${text}”不是数字。请输入阿拉伯数字。` : "缺少数字，请填写。"),
    fields: {
      enableInput: { label: "接收数据" },
      udpPort: { label: "UDP 端口", hint: "可接收 LDLink 和 MAVLink。" },
      udpBind: { label: "监听地址" },
      allowedSenders: { label: "允许的发送端", hint: "列表为空时允许所有地址。", cells: ["地址"] },
      aircraftSenders: {
        label: "真实飞行器的 LDLink 发送端",
        hint: "即使在播放表演时，其无人机也会接受安全检查；播放会遮挡它们时会先询问。",
        cells: ["地址"],
      },
      mavlinkVersion: { label: "MAVLink", choices: { v2: "版本 1 和 2", v1: "仅版本 1", none: "关闭" } },
      mavlinkPorts: {
        label: "其他 MAVLink 端口",
        hint: "该端口上每架无人机的编号都会加上偏移量。",
        cells: ["端口", "编号偏移"],
      },
      skybrushServers: {
        label: "服务器",
        hint: "只读取，不发送指令。端口默认为 5001。使用令牌时请填入密码栏，用户名留空。",
        cells: ["主机", "端口", "编号偏移", "用户名", "密码"],
      },
      universeZero: {
        label: "LDLink universe 0",
        choices: { auto: "自动判断", global: "包含无人机编号", channel: "包含通道" },
      },
      dmxArtnetPort: { label: "Art-Net 端口", hint: "通常为 6454，可与时间码共用。留空表示关闭。" },
      dmxSacnPort: { label: "sACN 端口", hint: "通常为 5568。留空表示关闭。" },
      dmxArtnetOffset: {
        label: "Art-Net Universe 偏移",
        hint: "为 1 时，Art-Net 的 Universe 0 对应灯具的 Universe 1。",
      },
      dmxArtnetMerge: { label: "两个 Art-Net 发送端", choices: { htp: "取最高值（HTP）", ltp: "取最新数据包（LTP）" } },
      dmxSacnPreview: { label: "显示 sACN 预览数据", hint: "控台发给可视化软件、而非真实灯具的数据。" },
      enableOutput: { label: "以 LDLink 转发机群" },
      outputs: { label: "转发目标", hint: "演示数据不会被转发。", cells: ["主机", "端口"] },
      heartbeatTimeoutS: { label: "心跳超时（秒）", hint: "无人机超过此时间没有数据即视为失联。" },
      smoothing: { label: "默认平滑度", hint: "0 至 1，用于未自行设置的工作站。" },
      expectedIds: { label: "应到编号", hint: "用于点名，如 0-9999。" },
      flightRecorder: { label: "飞行记录器", hint: "自动录制真实飞行器的每次飞行。" },
      heightReference: {
        label: "飞行器高度",
        hint: "自动：起飞点与舞台地面的高差在其 GPS 误差以内时，采用相对起飞点的高度。",
        choices: { auto: "自动", home: "相对起飞点", sea: "海拔减去锚点海拔" },
      },
      localAxes: {
        label: "LDLink x、y、z",
        hint: "用于纠正镜像或旋转的发送端。",
        choices: { neu: "北、东、上", nwu: "北、西、上", enu: "东、北、上", ned: "北、东、下" },
      },
      localOriginCm: { label: "本地原点（米）", hint: "只平移本地坐标，不影响 GPS 坐标。", cells: ["北", "东", "上"] },
    },
    setCells: "设置电芯数",
    takePort: "接管该端口",
  },
);
