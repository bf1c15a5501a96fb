import { defineMessages, withRemedy } from "./define-messages.ts";

const MEND = { en: "Mend that, or export it again.", zh: "请修正，或重新导出。" };

/** Why a file is not well-formed XML. */
export const xmlMessages = defineMessages({
  ...withRemedy(MEND, {
    xmlBadTag: { en: "It is not valid XML: {text} is no tag.", zh: "不是有效的 XML：{text} 不是标签。" },
    xmlUnopened: {
      en: "It is not valid XML: </{element}> closes nothing.",
      zh: "不是有效的 XML：</{element}> 没有对应的开始标签。",
    },
    xmlUnclosed: { en: "It is not valid XML: <{element}> is not closed.", zh: "不是有效的 XML：<{element}> 未闭合。" },
  }),
});
