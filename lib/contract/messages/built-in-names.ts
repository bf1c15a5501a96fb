// Names that the program gives by itself. The API and stored data keep them in English.

import { FIRST_SITE_NAME } from "../limits/sites.ts";
import type { Language } from "./define-messages.ts";

export const FIRST_ADMIN = "First admin";
export const LOCAL_USER = "Local user";
/** What messages call a file that came without a name. */
export const UNNAMED_FILE = { fences: "The file", gpsLog: "Track", show: "upload" } as const;

const CHINESE = {
  backend: new Map([["sequencer", "序列器"]]),
  site: new Map([[FIRST_SITE_NAME, "首个场地"]]),
  person: new Map([
    [FIRST_ADMIN, "首位管理员"],
    [LOCAL_USER, "本机用户"],
  ]),
  file: new Map<string, string>([
    [UNNAMED_FILE.fences, "该文件"],
    [UNNAMED_FILE.gpsLog, "轨迹文件"],
    [UNNAMED_FILE.show, "上传的文件"],
  ]),
};
export type NameKind = keyof typeof CHINESE;

/** A name as the crew reads it. One that a user gave stays as it is. */
export function displayName(kind: NameKind, name: string, language: Language): string {
  if (language === "en") return name;
  // Later admins that the program makes are numbered: "First admin 2".
  const stem = name.replace(/ \d+$/, "");
  const chinese = CHINESE[kind].get(stem === FIRST_ADMIN ? stem : name);
  return chinese ? chinese + name.slice(stem.length) : name;
}
