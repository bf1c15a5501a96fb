import type { Language } from "#contract/messages/define-messages.ts";

export type Words = Record<Language, string>;

/** What to do about each kind of mistake in a rule table. */
export const REMEDIES = {
  json: (reason: string) => ({
    en: `This is not JSON (${reason}). Look for a missing comma, quote or bracket.`,
    zh: `这不是有效的 JSON（${reason}）。请检查是否缺少逗号、引号或括号。`,
  }),
  object: (fields: readonly string[]) => ({
    en: `Write an object in { }, with fields from: ${fields.join(", ")}.`,
    zh: `请写成 { } 中的对象，可用字段：${fields.join("、")}。`,
  }),
  field: (fields: readonly string[]) => ({
    en: `There is no such field. Remove it, or use one of: ${fields.join(", ")}.`,
    zh: `没有这个字段。请删除，或改用：${fields.join("、")}。`,
  }),
  oneOf: (values: readonly unknown[]) => ({
    en: `Use one of: ${values.join(", ")}.`,
    zh: `请使用以下之一：${values.join("、")}。`,
  }),
  seconds: (least: number, most: number) => ({
    en: `Give a number of seconds from ${least} to ${most}.`,
    zh: `请填写 ${least} 到 ${most} 之间的秒数。`,
  }),
  list: (most: number) => ({
    en: `Write a list in [ ], of at most ${most} entries.`,
    zh: `请写成 [ ] 中的列表，最多 ${most} 项。`,
  }),
  until: (side: string, limit: number) => ({
    en: `It ends the condition, so make it ${side === "above" ? "at most" : "at least"} the ${limit} of "${side}".`,
    zh: `它用于结束条件，因此应${side === "above" ? "不大于" : "不小于"}“${side}”的值 ${limit}。`,
  }),
  shortStep: (stayS: number) => ({
    en: `No shot is shorter than minimumStayS. Give at least ${stayS}, or lower that.`,
    zh: `镜头不能短于 minimumStayS。请至少填写 ${stayS}，或调低该值。`,
  }),
  number: { en: "Give a number, without quotes or a unit.", zh: "请填写数字，不要加引号或单位。" },
  text: { en: "Give a name, in quotes.", zh: "请填写名称，并加上引号。" },
  side: { en: 'Give either "above" or "below".', zh: "请填写“above”或“below”其中之一。" },
  noShots: { en: 'List at least one, such as {"shot": "follow"}.', zh: '请至少列出一个镜头，如 {"shot": "follow"}。' },
  untimed: {
    en: "Say for how many seconds. Only the last shot of a rule that does not repeat may leave this out.",
    zh: "请填写持续秒数。只有不循环的规则的最后一个镜头可以省略。",
  },
} satisfies Record<string, Words | ((...values: never[]) => Words)>;

export interface RuleFault {
  /** Counted from 1; unset for a fault outside the rules. */
  row?: number;
  /** Such as `when[0].below`; empty for the whole row or table. */
  field: string;
  /** A whole message: the row, the field and the remedy. */
  message: Words;
}

export function faultAt(row: number | undefined, name: unknown, field: string, remedy: Words): RuleFault {
  const named = typeof name === "string" && name !== "";
  const en = [row && `Rule ${row}${named ? ` (${name})` : ""}`, field].filter(Boolean).join(", ");
  const zh = [row && `第 ${row} 条规则${named ? `（${name}）` : ""}`, field].filter(Boolean).join("，");
  return { row, field, message: en ? { en: `${en}: ${remedy.en}`, zh: `${zh}：${remedy.zh}` } : remedy };
}
