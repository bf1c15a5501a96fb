import { defineMessages } from "../messages/define-messages.ts";

/** What control reports. */
export const accessProblems = defineMessages({
  noAdminToken: {
    severity: "error",
    en: "Sign-in is required, but there is no admin token and none could be stored. Set SWARMSTAGE_ADMIN_TOKEN and restart.",
    zh: "需要登录，但没有管理员令牌，也无法保存新令牌。请设置 SWARMSTAGE_ADMIN_TOKEN 后重新启动。",
  },
});
