import { expect, test } from "vitest";
import { AUDIT_WORDINGS, auditSentence } from "./audit-sentence.ts";

test.each([
  [
    "revokeToken",
    { token: "{show} [x] $&" },
    200,
    "Ana revoked the token “{show} [x] $&”.",
    "Ana 已吊销令牌“{show} [x] $&”。",
  ],
  ["deleteShow", {}, 404, "Ana tried to delete a show, and was refused.", "Ana 尝试删除表演，被拒绝。"],
  ["play", { show: "A" }, 503, "Ana tried to play the show “A”, which failed.", "Ana 尝试播放表演“A”，但失败了。"],
  ["handOverHold", { person: "Ben" }, 200, "Ana handed control over to Ben.", "Ana 已移交控制权给 Ben。"],
  ["constructor", {}, 200, "Ana gave a command.", "Ana 已发出命令。"],
])("%s with %j and status %i is a sentence in both languages", (code, params, status, en, zh) => {
  const facts = { actor: "Ana", code, params, status };
  expect([auditSentence(facts, "en"), auditSentence(facts, "zh")]).toEqual([en, zh]);
});

test("both languages have the same parameters, and no markup is left where none is known", () => {
  const paramsOf = (wording: string) => wording.match(/\{\w+\}/g)?.sort();
  for (const [code, { en, zh }] of AUDIT_WORDINGS) {
    expect(paramsOf(zh), code).toEqual(paramsOf(en));
    const facts = { actor: "Ana", code, params: {}, status: 200 };
    expect(auditSentence(facts, "en") + auditSentence(facts, "zh")).not.toMatch(/[[\]{}|]/);
  }
});

test("no code has two sentences", () => {
  expect(new Map(AUDIT_WORDINGS).size).toBe(AUDIT_WORDINGS.length);
});
