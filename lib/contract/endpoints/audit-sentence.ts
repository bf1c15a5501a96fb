import type { Language } from "../messages/define-messages.ts";
import type { AuditWordings, Endpoint } from "./define-endpoints.ts";
import { ENDPOINT_LIST, type EndpointName, type Endpoints } from "./table.ts";

/** What is logged besides requests. */
const EVENTS = {
  endHold: { en: "end|ended a hold that had lapsed", zh: "终止失效的播放控制权" },
  endAbsentHold: { en: "end|ended the hold of {person}, who had gone", zh: "终止 {person} 的播放控制权，因其已离开" },
  endRevokedHold: {
    en: "end|ended the hold of {person}, whose token was revoked",
    zh: "终止 {person} 的播放控制权，因其令牌被吊销",
  },
  unbindRevoked: {
    en: "release|released {drones}, bound by {person}, whose token was revoked",
    zh: "解除 {person} 对{drones}的绑定，因其令牌被吊销",
  },
  leaveOut: { en: "leave|left entries out of the log", zh: "在日志中省略部分记录" },
  /** Also for a code that only a newer version knows. */
  other: { en: "give|gave a command", zh: "发出命令" },
} satisfies AuditWordings;

type CodesOf<E> = E extends { audit: infer Wordings extends object } ? keyof Wordings : never;
export type AuditCode = keyof typeof EVENTS | CodesOf<Endpoints[EndpointName]>;

export const AUDIT_WORDINGS = [EVENTS, ...ENDPOINT_LIST.map(([, { audit }]) => audit ?? {})].flatMap<
  [string, AuditWordings[string]]
>(Object.entries);
const BY_CODE = new Map(AUDIT_WORDINGS);

/** The code that is true of every request to an endpoint. */
export function auditCodeOf({ audit }: Endpoint): AuditCode {
  return (Object.keys(audit ?? {})[0] ?? "other") as AuditCode;
}

export interface AuditFacts {
  actor: string;
  code: string;
  params: Record<string, string>;
  status: number;
}

type Noun = Record<Language, [named: (name: string) => string, unnamed: string]>;

const noun = (en: string, zh: string): Noun => ({
  en: [(name) => `the ${en} “${name}”`, `a ${en}`],
  zh: [(name) => `${zh}“${name}”`, zh],
});

/** Parameters that a sentence has even where their name is not known, as for a show that does not exist. */
const NOUNS: Record<string, Noun | undefined> = {
  show: noun("show", "表演"),
  track: noun("track", "轨道"),
  cue: noun("cue", "提示点"),
  token: noun("token", "令牌"),
  station: noun("station", "工作站"),
  asset: noun("scenery file", "布景文件"),
  drones: {
    en: [(ids) => (/^\d+$/.test(ids) ? `drone ${ids}` : `drones ${ids}`), "drones"],
    zh: [(ids) => `无人机（${ids}）`, "无人机"],
  },
};

const PLACEHOLDER_ACTORS = new Map<string, Record<Language, string>>([
  ["Not signed in", { en: "Someone who was not signed in", zh: "未登录者" }],
  ["Local user", { en: "A local user", zh: "本机用户" }],
]);

/** An entry of the audit log in words: `Ana revoked the token “Guest”.` One that was refused is only an attempt. */
export function auditSentence({ actor, code, params, status }: AuditFacts, language: Language): string {
  const { en, zh } = BY_CODE.get(code) ?? EVENTS.other;
  const who = PLACEHOLDER_ACTORS.get(actor)?.[language] ?? actor;
  const isDone = status < 400;
  const wording = language === "zh" ? zh : en.replace(/^(\w+)\|(\w+)/, isDone ? "$2" : "$1");
  const action = wording
    .replace(/\[([^\]]*\{(\w+)\}[^\]]*)\]/g, (_all, part, name) => (params[name] ? part : ""))
    .replace(/\{(\w+)\}/g, (_all, name) => {
      const [named = String, unnamed = ""] = NOUNS[name]?.[language] ?? [];
      // Text of our own, such as a problem's, is logged in both languages.
      const value = (language === "zh" && params[`${name}Zh`]) || params[name];
      return value ? named(value) : unnamed;
    });
  if (language === "zh")
    return isDone ? `${who} 已${action}。` : `${who} 尝试${action}，${status < 500 ? "被拒绝" : "但失败了"}。`;
  return isDone
    ? `${who} ${action}.`
    : `${who} tried to ${action}, ${status < 500 ? "and was refused" : "which failed"}.`;
}
