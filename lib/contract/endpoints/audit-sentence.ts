import type { CodedMessage } from "#core/errors/coded-message.ts";
import { displayName, LOCAL_USER } from "../messages/built-in-names.ts";
import type { Language, Wording } from "../messages/define-messages.ts";
import { stageDescriber } from "../messages/stage-catalog.ts";
import type { AuditWordings, Endpoint } from "./define-endpoints.ts";
import { ENDPOINT_LIST, type EndpointName, type Endpoints } from "./table.ts";

/** What is logged besides requests. */
const EVENTS = {
  endHold: { en: "end|ended control that had lapsed", zh: "终止失效的控制权" },
  endAbsentHold: { en: "take|took control away from {person}, who had gone", zh: "终止 {person} 的控制权，因其已离开" },
  endRevokedHold: {
    en: "take|took control away from {person}, whose token was revoked",
    zh: "终止 {person} 的控制权，因其令牌被吊销",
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

/** `unnamed` is for a thing whose name is not known, as for a show that does not exist. */
function noun(named: Wording, unnamed: Wording): Wording {
  return { ...named, by: "name", cases: { "": unnamed } };
}

const quoted = (en: string, zh: string) =>
  noun({ en: `the ${en} “{name}”`, zh: `${zh}“{name}”` }, { en: `a ${en}`, zh });

/** The parameters that a sentence has whether or not their name is known. */
const NOUNS = {
  show: quoted("show", "表演"),
  track: quoted("track", "轨道"),
  cue: quoted("cue", "提示点"),
  token: quoted("token", "令牌"),
  station: quoted("station", "工作站"),
  asset: quoted("scenery file", "布景文件"),
  drones: noun({ en: "{count:drone|drones} {name}", zh: "无人机（{name}）" }, { en: "drones", zh: "无人机" }),
};

const ACTOR: Wording = {
  en: "{actor}",
  zh: "{actor:person}",
  by: "actor",
  cases: {
    "Not signed in": { en: "Someone who was not signed in", zh: "未登录者" },
    [LOCAL_USER]: { en: "A local user", zh: "本机用户" },
  },
};

const SENTENCES = {
  done: { en: "{who} {action}.", zh: "{who} 已{action}。" },
  refused: { en: "{who} tried to {action}, and was refused.", zh: "{who} 尝试{action}，被拒绝。" },
  failed: { en: "{who} tried to {action}, which failed.", zh: "{who} 尝试{action}，但失败了。" },
};

/** An entry of the audit log in words: `Ana revoked the token “Guest”.` One that was refused is only an attempt. */
export function auditSentence({ actor, code, params, status }: AuditFacts, language: Language): string {
  const describe = (wording: Wording, values: CodedMessage["params"]) =>
    stageDescriber.describeWording(wording, values, language);
  // Our own texts, such as a problem's sentence, are logged in both languages: as `problem` and `problemZh`.
  const inChinese = Object.keys(params).map((name) => [name, params[`${name}Zh`] ?? params[name]]);
  const values: Record<string, string> = {
    ...params,
    ...(language === "zh" && Object.fromEntries(inChinese)),
    person: displayName("person", params.person ?? "", language),
    token: displayName("person", params.token ?? "", language),
    backend: displayName("backend", params.backend ?? "", language),
  };
  for (const [param, wording] of Object.entries(NOUNS)) {
    const name = values[param] ?? "";
    values[param] = describe(wording, { name, count: /^\d+$/.test(name) ? 1 : 2 });
  }
  const wording = BY_CODE.get(code) ?? EVENTS.other;
  const template = wording[language]
    .replace(/^(\w+)\|(\w+)/, status < 400 ? "$2" : "$1")
    .replace(/\[([^\]]*\{(\w+)\}[^\]]*)\]/g, (_all, part, name) => (params[name] ? part : ""));
  const sentence = status < 400 ? SENTENCES.done : status < 500 ? SENTENCES.refused : SENTENCES.failed;
  const action = describe({ ...wording, [language]: template }, values);
  return describe(sentence, { who: describe(ACTOR, { actor }), action });
}
