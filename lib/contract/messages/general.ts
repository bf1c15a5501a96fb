import { defineMessages } from "./define-messages.ts";

export const generalMessages = defineMessages({
  /** A sentence that came without a code: from another maker's backend, or stored with a released show. */
  text: { en: "{text}", zh: "{text}" },
  fileLine: { en: "{file}, line {line}", zh: "{file} 第 {line} 行" },
  andMore: { en: "{first} and {count:grouped} more", zh: "{first}（另有 {count:grouped} 个）" },
});
