import { defineMessages } from "./define-messages.ts";

/** Tokens, the hold and stations. */
export const controlMessages = defineMessages({
  unknownRole: {
    en: "The role is unknown. Give viewer, operator or admin.",
    zh: "角色未知。请填写 viewer、operator 或 admin。",
  },
  tokenNameTaken: {
    en: "There is a token named {name}. Choose another name, or revoke it.",
    zh: "已有名为 {name} 的令牌。请换一个名称，或吊销该令牌。",
  },
  tooManyTokens: {
    en: "There can be {most} tokens. Revoke one that is no longer used.",
    zh: "令牌最多只能有 {most} 个。请吊销一个不再使用的令牌。",
  },
  noSuchToken: {
    en: "There is no such token. It may have been revoked already.",
    zh: "该令牌不存在，可能已被吊销。",
    api: "There is no such token. GET /tokens lists their ids.",
  },
  lastAdminToken: {
    en: "{name} is the last admin token. Make another before you revoke it.",
    zh: "{name:person} 是最后一个管理员令牌。请先另建一个，再吊销它。",
  },
  tokenFromEnvironment: {
    en: "SWARMSTAGE_ADMIN_TOKEN would bring {name} back at the next start. Change or unset it, and restart.",
    zh: "SWARMSTAGE_ADMIN_TOKEN 会在下次启动时恢复 {name:person}。请更改或清除该变量，然后重启。",
  },
  holdForceNeedsAdmin: {
    en: "Only an admin can take control by force. Ask for it instead.",
    zh: "只有管理员可以强行接管控制权。请改为请求移交。",
  },
  holdActionMissing: {
    en: "Say whether to take, ask for or release control.",
    zh: "请说明是取得、请求还是释放控制权。",
  },
  actorMissing: { en: "Say who gives the command.", zh: "请说明由谁发出命令。" },
  holdTaken: {
    en: "{holder} has control. Ask for it, or have an admin take over.",
    zh: "{holder:person} 持有控制权。请向对方请求移交，或让管理员接管。",
  },
  holdQueueFull: {
    en: "{holder} has control. {count} others have asked. Ask again later.",
    zh: "{holder:person} 持有控制权。已有 {count} 人提出请求。请稍后再请求。",
  },
  holdNotYours: {
    en: "{holder} has control. Only they can give it up, but an admin can take over.",
    zh: "{holder:person} 持有控制权。只有持有者本人可以释放，但管理员可以接管。",
  },
  holdIsFree: {
    en: "Nobody has control, so whoever wants it can take it.",
    zh: "无人持有控制权，任何人都可以直接取得。",
  },
  holdNotAskedFor: {
    en: "They are not asking for control. Have them ask, or release it to nobody.",
    zh: "对方没有请求控制权。请让对方提出请求，或直接释放。",
  },
  noSuchStation: {
    en: "That station is no longer connected.",
    zh: "该工作站已断开连接。",
    api: "No station {id} is connected. GET /stations lists those that are.",
  },
  stationFollowsItself: {
    en: "A station cannot follow itself. Name another one.",
    zh: "工作站不能跟随自己。请指定另一个工作站。",
  },
});
