import type { Language } from "../messages/define-messages.ts";
import { AUDIT_CODES, type AuditCode } from "./audit-codes.ts";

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

const STAND_INS = new Map<string, Record<Language, string>>([
  ["Not signed in", { en: "Someone who was not signed in", zh: "未登录者" }],
  ["Local user", { en: "A local user", zh: "本机用户" }],
]);

/** An entry of the audit log in words: `Ana revoked the token “Guest”.` One that was refused is only an attempt. */
export function auditSentence({ actor, code, params, status }: AuditFacts, language: Language): string {
  const [, en, zh] = AUDIT_CODES[Object.hasOwn(AUDIT_CODES, code) ? (code as AuditCode) : "other"];
  const who = STAND_INS.get(actor)?.[language] ?? actor;
  const isDone = status < 400;
  const wording = language === "zh" ? zh : en.replace(/^(\w+)\|(\w+)/, isDone ? "$2" : "$1");
  const deed = wording
    .replace(/\[([^\]]*\{(\w+)\}[^\]]*)\]/g, (_all, part, name) => (params[name] ? part : ""))
    .replace(/\{(\w+)\}/g, (_all, name) => {
      const [named = String, unnamed = ""] = NOUNS[name]?.[language] ?? [];
      // Text of our own, such as a problem's, is logged in both languages.
      const value = (language === "zh" && params[`${name}Zh`]) || params[name];
      return value ? named(value) : unnamed;
    });
  if (language === "zh")
    return isDone ? `${who} 已${deed}。` : `${who} 尝试${deed}，${status < 500 ? "被拒绝" : "但失败了"}。`;
  return isDone ? `${who} ${deed}.` : `${who} tried to ${deed}, ${status < 500 ? "and was refused" : "which failed"}.`;
}
