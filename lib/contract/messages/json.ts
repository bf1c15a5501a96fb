import { defineMessages } from "./define-messages.ts";

/** Reading a JSON document of any format. `label` names one of its values. */
export const jsonMessages = defineMessages({
  jsonMalformed: {
    en: "The document is not valid JSON at line {line}, byte {byte}: {fault}. Mend it there, or export it again.",
    zh: "文档不是有效的 JSON，第 {line} 行、第 {byte} 字节处有误：{fault}。请修正该处，或重新导出。",
  },
  jsonNotUtf8: {
    en: "The document is not UTF-8 in the value that begins at line {line}, byte {byte}. Save it as UTF-8.",
    zh: "文档中从第 {line} 行、第 {byte} 字节开始的值不是 UTF-8 编码。请以 UTF-8 编码保存。",
  },
  jsonNotObject: {
    en: "{label} is not an object (line {line}, byte {byte}). Give an object in JSON, beginning with {bracket}.",
    zh: "{label} 不是对象（第 {line} 行，第 {byte} 字节）。请提供以 {bracket} 开头的 JSON 对象。",
  },
  jsonNotList: {
    en: "{label} is not a list (line {line}, byte {byte}). Give a list in JSON, beginning with {bracket}.",
    zh: "{label} 不是列表（第 {line} 行，第 {byte} 字节）。请提供以 {bracket} 开头的 JSON 列表。",
  },
  jsonMemberTwice: { en: "{label} has {name} twice. Keep one.", zh: "{label} 中 {name} 出现了两次。请只保留一个。" },
  jsonValueTooLong: {
    en: "{label}, from line {line}, is over {most} bytes. Make it smaller, or close a bracket or quote that was left open.",
    zh: "{label}（从第 {line} 行起）超过了 {most} 字节。请将其缩小，或补上未闭合的括号或引号。",
  },

  // Values of `label`.
  jsonDocument: { en: "The document", zh: "文档" },
  jsonNameIn: { en: "A name in {label}", zh: "{label} 中的一个名称" },

  // Values of `fault`.
  jsonEndsEarly: { en: "it ends too soon", zh: "内容提前结束" },
  jsonUnexpected: { en: "{found} does not belong there", zh: "此处不应出现 {found}" },
  jsonEndsInstead: { en: "it ends where {wanted} belongs", zh: "此处应为{wanted}，文档却已结束" },
  jsonFoundInstead: { en: "it has {found} where {wanted} belongs", zh: "此处应为{wanted}，实际却是 {found}" },

  // Values of `wanted`.
  jsonWantsName: { en: "a name in double quotes", zh: "带双引号的名称" },
  jsonWantsColon: { en: "a colon", zh: "冒号" },
  jsonWantsComma: { en: "a comma or {bracket}", zh: "逗号或 {bracket}" },
  jsonWantsValue: { en: "a value", zh: "一个值" },
  jsonWantsEnd: { en: "the end", zh: "文档结尾" },
});
