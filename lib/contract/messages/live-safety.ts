import { defineMessages } from "./define-messages.ts";

/** The safety service. */
export const liveSafetyMessages = defineMessages({
  noProblemToAcknowledge: {
    en: "That safety problem has already cleared.",
    zh: "该安全问题已经消除。",
    api: "No safety problem {code} stands, and only those can be acknowledged. GET /problems lists what stands.",
  },
});
