import { defineMessages } from "./define-messages.ts";

export const runtimeMessages = defineMessages({
  outOfMemory: {
    en: "It takes more memory than one file may have. Split it, or export less of it.",
    zh: "读取它所需的内存超过了单个文件的上限。请拆分文件，或减少导出的内容。",
  },
});
