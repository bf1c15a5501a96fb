import { expect, test } from "vitest";
import type { Problem } from "#client/index.ts";
import { whyUnknown, worstFirst } from "./standing.ts";

test.each([
  [undefined, {}],
  ["waiting", { hasStatus: false }],
  ["waiting", { isSafetyChecking: undefined }],
  ["safetySilent", { isSafetyChecking: false }],
  ["offline", { isConnected: false }],
  ["streamFailed", { isConnected: false, isStreamFailing: true }],
])("why problems are unknown: %s, given %o", (reason, change) => {
  const known = { isStreamFailing: false, isConnected: true, hasStatus: true, isSafetyChecking: true };
  expect(whyUnknown({ ...known, ...change })).toBe(reason);
});

test("an acknowledged error yields to a new warning, and one about drones leads its severity", () => {
  const problem = (code: string, severity: Problem["severity"], more = {}): Problem => {
    return { code, severity, message: "", count: 1, droneIds: [], params: {}, acknowledged: false, ...more };
  };
  const sorted = worstFirst([
    problem("seen", "error", { acknowledged: true }),
    problem("disk", "warning"),
    problem("lost", "warning", { droneIds: [3] }),
    problem("down", "error"),
  ]);
  expect(sorted.map(({ code }) => code)).toEqual(["down", "lost", "disk", "seen"]);
});
