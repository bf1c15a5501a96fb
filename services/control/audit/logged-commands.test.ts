import { expect, test } from "vitest";
import { loggedCommandOf } from "./logged-commands.ts";

const entry = { id: "1", actor: "Ana", action: "POST /transport/play", code: "play", status: 200, via: "http" };

test("a recording gets no address, no request body and nothing about tokens or stations", () => {
  const osc = { ...entry, actor: "OSC 10.0.0.7", via: "osc", address: "10.0.0.7", detail: '{"at":"10.0.0.7"}' };
  expect(loggedCommandOf(osc)).toEqual([
    { id: "1", actor: "OSC", code: "play", params: {}, status: 200, acknowledged: "" },
  ]);
  const others = [{ action: "POST /tokens" }, { action: "POST /stations/a/push" }, { status: 401 }];
  expect(others.flatMap((other) => loggedCommandOf({ ...entry, ...other }))).toEqual([]);
});

test("only an acknowledgement that was accepted is one", () => {
  const action = "POST /problems/diskFull/acknowledge";
  const codes = [200, 404].map((status) => loggedCommandOf({ ...entry, action, status })[0].acknowledged);
  expect(codes).toEqual(["diskFull", ""]);
});
