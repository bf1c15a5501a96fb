import { defineEndpoints } from "./define-endpoints.ts";

/** The session, tokens, the hold on the transport, the show lock and the audit log. */
export const accessEndpoints = defineEndpoints("Access", {
  getSession: {
    route: "GET /session",
    summary: "Who is signed in",
    details: "`{ id, name, role, droneIds, requiresAuth, addresses }`",
    role: "viewer",
    schemas: (s) => ({ output: s.session }),
  },
  signIn: {
    route: "POST /session",
    summary: "Keep the token in a cookie",
    details: "It is `HttpOnly`, and lasts 180 days",
    role: "viewer",
    schemas: (s) => ({ output: s.session }),
    audit: { signIn: { en: "sign|signed in", zh: "登录" } },
  },
  signOut: {
    route: "DELETE /session",
    summary: "Remove the cookie, and give up control",
    details: "It also withdraws a request for control",
    role: "viewer",
    schemas: (s) => ({ output: s.session }),
    audit: {
      signOut: { en: "sign|signed out", zh: "退出登录" },
      signOutHolding: { en: "sign|signed out, giving up control", zh: "退出登录并放弃控制权" },
    },
  },
  getTokens: {
    route: "GET /tokens",
    summary: "The tokens, without their secrets",
    details: "`{ tokens: [{ id, name, role, droneIds, createdAt }] }`",
    role: "admin",
    schemas: (s) => ({ output: s.z.object({ tokens: s.z.array(s.tokenInfo) }) }),
  },
  createToken: {
    route: "POST /tokens",
    summary: "Make a token",
    details:
      "The answer has the secret as `token`, this once. `droneIds` is like `1,5-9`. 409 if the name is taken, whatever its case, or there are 500 tokens",
    role: "admin",
    status: 201,
    schemas: (s) => ({ body: s.tokenRequest, output: s.createdToken }),
    audit: { createToken: { en: "make|made {token}", zh: "创建{token}" } },
  },
  deleteToken: {
    route: "DELETE /tokens/:id",
    summary: "Revoke a token",
    details:
      "Closes its streams, ends its control and releases its bindings. 409 for the last admin token while sign-in is required, and for the one that `SWARMSTAGE_ADMIN_TOKEN` still sets",
    role: "admin",
    schemas: (s) => ({ output: s.tokenInfo }),
    audit: { revokeToken: { en: "revoke|revoked {token}", zh: "吊销{token}" } },
  },
  getHold: {
    route: "GET /hold",
    summary: "Who has control, and who asks for it",
    role: "viewer",
    schemas: (s) => ({ output: s.command }),
  },
  takeHold: {
    route: "PUT /hold",
    summary: "Take control",
    details: "409 if another has it. With `force`, an admin takes it from them",
    role: "operator",
    schemas: (s) => ({ body: s.holdRequest.nullish(), output: s.command }),
    audit: {
      takeHold: { en: "take|took control[ from {person}]", zh: "[从 {person} 处]取得控制权" },
    },
  },
  askForHold: {
    route: "POST /hold/ask",
    summary: "Ask for control",
    details: "Joins the `askers`, of whom there can be 20. If nobody has it, takes it",
    role: "operator",
    schemas: (s) => ({ output: s.command }),
    audit: { askForHold: { en: "ask|asked[ {person}] for control", zh: "[向 {person} ]请求控制权" } },
  },
  releaseHold: {
    route: "DELETE /hold",
    summary: "Give up control, hand it over, or stop asking",
    details: "Giving it up also ends all requests. `to` is the `actorId` of an asker",
    role: "operator",
    schemas: (s) => ({
      query: s.z.object({ to: s.z.string().optional().describe("The actorId of someone who has asked") }),
      output: s.command,
    }),
    audit: {
      leaveHold: { en: "give|gave up any claim to control", zh: "放弃对控制权的持有或请求" },
      releaseHold: { en: "give|gave up control", zh: "放弃控制权" },
      handOverHold: { en: "hand|handed control over[ to {person}]", zh: "移交控制权[给 {person}]" },
      withdrawRequest: { en: "withdraw|withdrew their request for control", zh: "撤回对控制权的请求" },
    },
  },
  getLock: {
    route: "GET /lock",
    summary: "Who locked the show",
    role: "viewer",
    schemas: (s) => ({ output: s.command }),
  },
  lock: {
    route: "PUT /lock",
    summary: "Freeze settings, the anchor and edits",
    role: "admin",
    schemas: (s) => ({ output: s.command }),
    audit: { lock: { en: "lock|locked the show", zh: "锁定表演" } },
  },
  unlock: {
    route: "DELETE /lock",
    summary: "Unlock the show",
    role: "admin",
    schemas: (s) => ({ output: s.command }),
    audit: { unlock: { en: "unlock|unlocked the show", zh: "解锁表演" } },
  },
  getAudit: {
    route: "GET /audit",
    summary: "Who did what, the newest first",
    details:
      "`{ entries }`: 200 by default, and at most 1,000. For the next page, give the last entry's `number` as `before`",
    role: "operator",
    schemas: (s) => ({
      query: s.z.object({
        limit: s.integerText(1, s.AUDIT_PAGE.longest).default(s.AUDIT_PAGE.usual),
        before: s.integerText(0, Number.MAX_SAFE_INTEGER).optional().describe("Only entries with a lower number"),
      }),
      output: s.z.object({ entries: s.z.array(s.auditEntry) }),
    }),
  },
});
