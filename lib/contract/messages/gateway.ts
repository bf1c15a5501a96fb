import { defineMessages } from "./define-messages.ts";

/** Refusals of the HTTP server, the WebSocket and the gateway's own handlers. */
export const gatewayMessages = defineMessages({
  noSuchRoute: {
    en: "The gateway does not know this request. Reload the page.",
    zh: "网关无法识别此请求。请重新加载页面。",
    api: "There is no {method} {path}. See {base}/openapi.json.",
  },
  gatewayFailed: { en: "The gateway failed to answer. Its log has the cause.", zh: "网关未能作出响应。原因见其日志。" },
  gatewayNotReady: {
    en: "Waiting for {services}. If this lasts, start it or read its log.",
    zh: "正在等待 {services}。若持续如此，请启动它或查看其日志。",
  },
  requestMalformed: { en: "The request could not be read.", zh: "无法读取该请求。" },
  requestBodyNotJson: { en: "What was sent is not valid JSON.", zh: "发送的内容不是有效的 JSON。" },
  requestBodyTooLarge: { en: "What was sent is too large.", zh: "发送的内容过大。" },
  requestHeadersTooLarge: { en: "The request's address or headers are too long.", zh: "请求的地址或标头过长。" },
  requestTypeUnsupported: { en: "What was sent is of the wrong type.", zh: "发送的内容类型不受支持。" },
  requestTimedOut: { en: "The request took too long to arrive.", zh: "接收请求超时。" },
  requestForbidden: { en: "The gateway does not serve this.", zh: "网关不提供此内容。" },
  hostNotAllowed: {
    en: 'Host "{host}" is not a name of this machine. If it should be, start with --allowed-host {name}.',
    zh: "主机名“{host}”不是本机的名称。如需使用该名称，请以 --allowed-host {name} 启动。",
  },
  originForeign: {
    en: "A page of another site ({origin}) may not use this gateway. Open http://{host}/ itself.",
    zh: "其他网站的页面（{origin}）不能使用此网关。请直接打开 http://{host}/。",
  },
  originMissing: { en: "no Origin given", zh: "未提供 Origin" },
  ifMatchNotShowEtag: {
    en: "The show's version could not be read. Load the show again.",
    zh: "无法读取表演的版本。请重新加载该表演。",
    api: "If-Match is {text}, which is not this show's ETag. Load the show again.",
  },
  ifMatchNotLimitsEtag: {
    en: "The version of these limits could not be read. Load them again.",
    zh: "无法读取这些限值的版本。请重新加载。",
    api: "If-Match is {text}, which is not the ETag of these limits. Load them again.",
  },
  ifMatchNotVenueEtag: {
    en: "The venue's version could not be read. Load the venue again.",
    zh: "无法读取场地的版本。请重新加载该场地。",
    api: "If-Match is {text}, which is not this venue's ETag. Load the venue again.",
  },

  streamNeedsUpgrade: {
    en: "The stream is a WebSocket. Open it with swarmstage/client, or as ws://.",
    zh: "数据流是 WebSocket。请用 swarmstage/client 或 ws:// 打开。",
  },
  noSuchWebSocket: {
    en: "The only WebSocket is {path}. Send other requests without Upgrade.",
    zh: "唯一的 WebSocket 是 {path}。发送其他请求时请勿带 Upgrade。",
  },
  noSuchLayer: {
    en: "There is no layer {layer}. The layers are {layers}.",
    zh: "图层 {layer} 不存在。可用图层：{layers}。",
  },

  anchorNotSet: {
    en: "No anchor is set. Wait for a GPS fix, or set it by hand.",
    zh: "尚未设置锚点。请等待 GPS 定位，或手动设置锚点。",
    api: "No anchor is set. Wait for a GPS fix, or PUT /anchor.",
  },
  droneNeverSeen: {
    en: "Drone {id} is disconnected: it was never seen.",
    zh: "无人机 {id} 未连接：从未收到它的数据。",
    api: "Drone {id} is disconnected: it was never seen. GET /drones/ids lists the swarm.",
  },
  droneIsLost: {
    en: "Drone {id} is lost: silent for {silentS} s.",
    zh: "无人机 {id} 已失联：{silentS} 秒没有数据。",
    api: "Drone {id} is lost: silent for {silentS} s. GET /drones?status=lost has its last state.",
  },
  noIngestAnswers: {
    en: "The ingest service is not answering. Start it, or read its log.",
    zh: "ingest 服务没有响应。请启动该服务，或查看其日志。",
  },
  ingestNotNamed: {
    en: "There are {count} ingest services. Choose one of {instances}.",
    zh: "有 {count} 个 ingest 服务。请从中选择一个：{instances}。",
    api: "ingest is missing, and there are {count}. Give ?ingest= one of {instances}.",
  },
  noSuchIngest: {
    en: "There is no ingest {name}. Choose one of {instances}.",
    zh: "ingest 服务 {name} 不存在。请从中选择一个：{instances}。",
    api: "There is no ingest {name}. Give ?ingest= one of {instances}.",
  },
  bindingOnlyByRehearsal: {
    en: "Only a rehearsal makes such a binding. Start a rehearsal.",
    zh: "只有彩排才能创建这种绑定。请开始彩排。",
    api: "Only a rehearsal makes such a binding. Start one with POST /rehearsal.",
  },
  nothingToRehearse: {
    en: '"{show}" has no drones to rehearse. Add some first.',
    zh: "“{show}”中没有可彩排的无人机。请先添加无人机。",
  },
  fenceUploadTooLarge: {
    en: "A map may be {size}. Keep only what is near the show.",
    zh: "地图文件最大为 {size}。请只保留表演附近的内容。",
  },
  fenceUploadNeedsAnchor: {
    en: "A map is placed by the stage's anchor, and there is none. Set the anchor first.",
    zh: "地图要按舞台的锚点定位，但尚未设置锚点。请先设置锚点。",
  },
});

/** Sign-in, roles, the hold, the lock and id ranges, as the gateway enforces them. */
export const permissionMessages = defineMessages({
  signInRequired: {
    en: "Sign in first: open a share link, or enter a token.",
    zh: "请先登录：打开分享链接，或输入令牌。",
    api: "Sign in first: open a share link, or send a token as Authorization: Bearer.",
  },
  signInUnavailable: {
    en: "The control service is not answering, so no token can be checked. Start it.",
    zh: "control 服务没有响应，无法验证令牌。请启动该服务。",
  },
  tokenWrong: {
    en: "That token is unknown or was revoked. Check that it is whole, or ask an admin for a new one.",
    zh: "此令牌不存在或已被吊销。请检查是否完整，或向管理员索取新令牌。",
    api: "The token is wrong, or has been revoked. Ask an admin for a new one.",
  },
  tooManySignIns: {
    en: "The token is wrong, or has been revoked. Too many sign-ins from {address} have failed. Use a valid token, or wait {retryAfterS} s.",
    zh: "令牌有误，或已被吊销。来自 {address} 的登录失败次数过多。请使用有效的令牌，或等待 {retryAfterS} 秒。",
  },
  roleTooLow: {
    en: "This needs the role {needed}, and {name} has {role}. Ask an admin.",
    zh: "此操作需要{needed}角色，而 {name:person} 是{role}。请联系管理员。",
  },
  viewerRole: { en: "viewer", zh: "观看者" },
  operatorRole: { en: "operator", zh: "操作员" },
  adminRole: { en: "admin", zh: "管理员" },
  barredByLock: {
    en: "{name} has locked the show, which freezes settings, the anchor and edits. An admin can unlock it.",
    zh: "{name:person} 已锁定表演，设置、锚点和编辑均被冻结。管理员可以解锁。",
  },
  barredByHold: {
    en: "{name} has control. Ask for control, or have an admin take over.",
    zh: "{name:person} 持有控制权。请向对方请求移交，或让管理员接管。",
  },
  droneOutOfRange: {
    en: "Drone {id} is not among the drones of {name} ({droneIds}). Keep to those, or ask an admin.",
    zh: "无人机 {id} 不在 {name:person} 可操作的范围（{droneIds}）内。请只操作这些无人机，或联系管理员。",
  },
  showDroneOutOfRange: {
    en: 'Drone {id} of "{show}" is not among the drones of {name} ({droneIds}). Keep to those, or ask an admin.',
    zh: "无人机 {id}（属于“{show}”）不在 {name:person} 可操作的范围（{droneIds}）内。请只操作这些无人机，或联系管理员。",
  },
  editMayLeaveRange: {
    en: "This show is on stage, and the edit could take drones besides those of {name}. Stop it first.",
    zh: "该表演正在舞台上，此编辑可能占用不属于 {name:person} 的无人机。请先将其停止。",
  },
  bindingOfAnother: {
    en: "{name} made this binding. Ask them or an admin to release it.",
    zh: "此绑定由 {name:person} 创建。请让对方或管理员解除。",
  },
  tokenRangeEmpty: {
    en: "That names no drone. Write ids like 1,5-9, or leave it empty to allow all.",
    zh: "未指定任何无人机。请按 1,5-9 的格式填写编号，或留空以允许全部。",
    api: "droneIds names no drone. Write ids like 1,5-9, or leave it out to allow all.",
  },
  tokenRangeTooLong: {
    en: "The list of drones is over {most} characters long. Give fewer, wider ranges.",
    zh: "无人机列表超过了 {most} 个字符。请使用数量更少、跨度更大的范围。",
    api: "droneIds is over {most} characters long. Give fewer, wider ranges.",
  },
  holdLapsedByRevocation: {
    en: "Control lapsed: {name} had their token revoked.",
    zh: "控制权已失效：{name:person} 的令牌已被吊销。",
  },
  holdLapsedByAbsence: {
    en: "Control lapsed: {name} was gone for {absentS} s.",
    zh: "控制权已失效：{name:person} 已离开 {absentS} 秒。",
  },
  auditEntriesLost: {
    en: "{count} commands were not logged, since the control service was down for too long.",
    zh: "control 服务中断过久，{count} 条命令未被记录。",
  },
  auditEntriesOmitted: {
    en: "{count} more requests came from viewers, or without a valid token.",
    zh: "另有 {count} 个请求来自观看者，或未携带有效令牌。",
  },
});

export const oscMessages = defineMessages({
  oscSenderNotAllowed: {
    en: "That address is not allowed. Add it to the OSC allow-list.",
    zh: "该地址未获允许。请将其加入 OSC 的“允许的发送端”。",
  },
  oscTooFast: {
    en: "Commands come too fast. Send at most {most} a second.",
    zh: "命令发送过快。每秒最多发送 {most} 条。",
  },
  oscWaitedTooLong: {
    en: "It waited too long behind an earlier command. Send it again.",
    zh: "它等待前一条命令的时间过长。请重新发送。",
  },
  oscTooLarge: { en: "Send at most {most} bytes at once.", zh: "每次最多发送 {most} 字节。" },
  oscUnreadable: {
    en: "It is not OSC. Set the sender to OSC 1.0 over UDP.",
    zh: "这不是 OSC。请将发送端设为基于 UDP 的 OSC 1.0。",
  },
  oscSeekNeedsTime: {
    en: "Give the time in seconds, like /swarmstage/seek 12.5.",
    zh: "请提供以秒计的时间，如 /swarmstage/seek 12.5。",
  },
  oscCueNeedsName: {
    en: "Give the cue's name or number, like /swarmstage/cue 2.",
    zh: "请提供提示点的名称或序号，如 /swarmstage/cue 2。",
  },
  oscUnknownCommand: {
    en: "There is no such command. Send /swarmstage/play, pause, stop, seek or cue.",
    zh: "没有这条命令。请发送 /swarmstage/play、pause、stop、seek 或 cue。",
  },
});
