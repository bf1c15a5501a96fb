import { defineMessages } from "./define-messages.ts";

/** Why the anchor cannot be set, or a service retired. */
export const stateMessages = defineMessages({
  noDroneWithFix: {
    en: "No drone has a GPS fix. Wait for one, or set the anchor by hand.",
    zh: "没有无人机获得 GPS 定位。请等待定位，或手动设置锚点。",
    api: "No drone has a GPS fix. Wait for one, or set the anchor by hand with PUT /anchor.",
  },
  noParkedAircraft: {
    en: "No aircraft is parked with a 3D fix. Wait for one, or set the anchor by hand.",
    zh: "没有已获得 3D 定位且停放在地面的飞行器。请等待，或手动设置锚点。",
  },
  retiredServiceRuns: {
    en: "The {name} service is running. Stop it first.",
    zh: "{name} 服务正在运行。请先将其停止。",
  },
  retiredServiceUnknown: {
    en: "This stage has no {name} service. Choose one that is listed as not answering.",
    zh: "此舞台没有 {name} 服务。请指定问题列表中没有响应的服务。",
    api: "This stage has no {name} service. Give one that serviceDown names.",
  },
});

/** Why a binding is refused, or does not hold. `quoted` is a name as a JSON string. */
export const bindingMessages = defineMessages({
  noSuchBinding: {
    en: "That binding no longer exists.",
    zh: "该绑定已不存在。",
    api: "There is no binding {quoted}. GET /bindings lists them.",
  },
  backendNotRegistered: {
    en: "No backend {quoted} is registered. Start it, or choose from: {known}.",
    zh: "后端 {quoted} 未注册。请启动它，或从以下后端中选择：{known}。",
  },
  noBackendRegistered: {
    en: "No backend {quoted} is registered. Start it.",
    zh: "后端 {quoted} 未注册。请启动它。",
    api: "No backend {quoted} is registered. Start it, or choose from: (none).",
  },
  backendAwaited: { en: "Waiting for {backend}.", zh: "正在等待 {backend:backend}。" },
  backendRefused: { en: "{backend} did not accept: {reason}", zh: "{backend:backend} 未接受：{reason}" },
  backendLeftDuringOffer: {
    en: "{backend} left while it was being asked. Start it again.",
    zh: "{backend:backend} 在收到请求期间离线。请重新启动它。",
  },
  backendGone: {
    en: "{backend} has gone, and its drones are back with their live data. Start it again, or release the binding.",
    zh: "{backend:backend} 已离线，其无人机已回到实时数据。请重新启动它，或解除绑定。",
  },
  backendStepOutOfRange: {
    en: "{backend} has a fixed step of {fixedStepS} s. Set one from {min} to {max} s.",
    zh: "{backend:backend} 的固定步长为 {fixedStepS} 秒。请设为 {min} 至 {max} 秒。",
  },
  bindingWithoutDrones: {
    en: "No drone is listed. Give at least one id.",
    zh: "未列出任何无人机。请至少填写一个编号。",
  },
  bindingIdInvalid: {
    en: "Drone {id} is not a valid id. Ids are whole numbers from 0 to 65535.",
    zh: "无人机编号 {id} 无效。编号是 0 至 65535 的整数。",
  },
  bindingIdRepeated: {
    en: "Drone {id} is listed twice. List each drone once.",
    zh: "无人机 {id} 被列出了两次。每架无人机只能列出一次。",
  },
  droneAlreadyBound: {
    en: "Drone {id} is already bound to {backend}. Release that binding first.",
    zh: "无人机 {id} 已绑定到 {backend:backend}。请先解除该绑定。",
    api: "Drone {id} is already bound to {backend}. Release binding {bindingId} first.",
  },
  bindingWouldHideAircraft: {
    en: "Drone {id} is a real aircraft, and would be hidden. Confirm to go ahead.",
    zh: "无人机 {id} 是真实飞行器，将被遮蔽。如要继续，请确认。",
    api: "Drone {id} is a real aircraft, and would be hidden. Confirm with overrideAircraft.",
  },
});
