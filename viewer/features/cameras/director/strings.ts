import { RULE_REMEDIES } from "#contract/api/director-rules.ts";
import { defineStrings } from "#ui/language/strings.ts";

/** What to do about each kind of mistake in a rule table. */
export const strings = defineStrings(
  {
    at: (places: string[], remedy: string) => `${places.join(", ")}: ${remedy}`,
    rule: (row: number, name: string) => `Rule ${row}${name && ` (${name})`}`,
    json: (line: number, reason: string) =>
      `This is not JSON (line ${line}: ${reason}). Look for a missing comma, quote or bracket.`,
    ...RULE_REMEDIES,
  },
  {
    at: (places, remedy) => `${places.join("，")}：${remedy}`,
    rule: (row, name) => `第 ${row} 条规则${name && `（${name}）`}`,
    json: (line, reason) => `这不是有效的 JSON（第 ${line} 行：${reason}）。请检查是否缺少逗号、引号或括号。`,
    object: (fields) => `请写成 { } 中的对象，可用字段：${fields.join("、")}。`,
    field: (fields) => `没有这个字段。请删除，或改用：${fields.join("、")}。`,
    oneOf: (values) => `请使用以下之一：${values.join("、")}。`,
    seconds: (least, most) => `请填写 ${least} 到 ${most} 之间的秒数。`,
    range: (least, most) => `请填写 ${least} 到 ${most} 之间的数字。`,
    list: (most) => `请写成 [ ] 中的列表，最多 ${most} 项。`,
    untilAbove: (limit) => `它用于结束条件，因此应不大于“above”的值 ${limit}。`,
    untilBelow: (limit) => `它用于结束条件，因此应不小于“below”的值 ${limit}。`,
    shortStep: (stayS) => `镜头不能短于 minimumStayS。请至少填写 ${stayS}，或调低该值。`,
    number: "请填写数字，不要加引号或单位。",
    name: "请填写名称，并加上引号。",
    side: "请填写“above”或“below”其中之一。",
    noShots: '请至少列出一个镜头，如 {"shot": "follow"}。',
    curve: '请至少列出一个点，如 {"speedMps": 0, "scale": 1}，且每个点的速度都大于前一个。',
    untimed: "请填写持续秒数。只有不循环的规则的最后一个镜头可以省略。",
  },
);
