import { defineMessages } from "./define-messages.ts";

/** Why a file is not well-formed XML. */
export const xmlMessages = defineMessages({
  xmlBadTag: {
    en: "It is not valid XML: {text} is no tag. Mend that, or export it again.",
    zh: "不是有效的 XML：{text} 不是标签。请修正，或重新导出。",
  },
  xmlUnopened: {
    en: "It is not valid XML: </{element}> closes nothing. Mend that, or export it again.",
    zh: "不是有效的 XML：</{element}> 没有对应的开始标签。请修正，或重新导出。",
  },
  xmlUnclosed: {
    en: "It is not valid XML: <{element}> is not closed. Mend that, or export it again.",
    zh: "不是有效的 XML：<{element}> 未闭合。请修正，或重新导出。",
  },
});
