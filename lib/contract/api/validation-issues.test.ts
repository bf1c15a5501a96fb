import { expect, test } from "vitest";
import { z } from "zod";
import { describeMessage } from "../messages/catalog.ts";
import { parseRequest } from "./parse-request.ts";
import * as s from "./schemas.ts";

function refusalOf(schema, data) {
  try {
    parseRequest(schema, data);
  } catch (error) {
    return error;
  }
  return expect.unreachable("It was accepted.");
}

const triangle = [0, 1, 2].map((n) => ({ x: n * 100, y: n * n * 100 }));
const fences = (change) => ({ fences: [{ kind: "keepIn", pointsCm: triangle, ...change }] });

test("a program gets the code, the field and the bound in the API's units, beside the API's sentence", () => {
  expect(refusalOf(s.configChange, { localOriginCm: { x: 999_999_900, y: 0, z: 0 } })).toMatchObject({
    status: 400,
    fields: { field: "localOriginCm.x" },
    reason: {
      code: "numberTooLarge",
      params: { field: "localOriginCm.x", maximum: 10_000_000 },
      detail: "localOriginCm.x is 999999900. Give a number from -10000000 to 10000000.",
    },
  });
});

test.each([
  [
    s.configChange,
    { localOriginCm: { x: 1e9, y: 0, z: 0 } },
    "Local origin: at most 100 km.",
    "本地原点：最大为 100 km。",
  ],
  [s.configChange, { udpPort: 1e30 }, "UDP port: at most 65535.", "UDP 端口：最大为 65535。"],
  [s.configChange, { udpPort: 1.5 }, "UDP port: give a whole number.", "UDP 端口：请输入整数。"],
  [s.configChange, { heartbeatTimeoutS: 0 }, "Heartbeat time-out: at least 1 s.", "心跳超时：最小为 1 s。"],
  [s.configChange, { outputs: ["nowhere"] }, /^Output target 1: give an address and a port/, /^输出目标 1：请输入地址/],
  [s.configChange, { outputs: ["a:1", "A:1"] }, /^Output target 2: it is in the list/, /^输出目标 2：列表中已有/],
  [s.geoPoint, { latitude: 91 }, "Latitude: at most 90°.", "纬度：最大为 90°。"],
  [s.limitsChange, { maxClimbMps: -1 }, "Climb: at least 0 m/s.", "上升速度：最小为 0 m/s。"],
  [
    s.limitsChange,
    fences({ floorM: 9, ceilingM: 1 }),
    /^Fence 1 › Ceiling: it must be above/,
    /^围栏 1 › 高度上限：须高于/,
  ],
  [s.limitsChange, fences({ pointsCm: [] }), "Fence 1 › Corner: at least 3.", "围栏 1 › 顶点：至少 3 项。"],
  [
    s.limitsChange,
    fences({ pointsCm: [{ x: 2e7, y: 0 }, ...triangle] }),
    /Corner 1: at most 100 km/,
    /顶点 1：最大为 100 km/,
  ],
  [s.tokenRequest, { name: " ", role: "viewer" }, "Name: give a value.", "名称：请填写此项。"],
  [s.tokenRequest, { name: "A", role: "viewer", droneIds: "x" }, /^Drones: give ids/, /^无人机：请输入 0 到/],
  [s.routeOptions, { speedMps: "fast" }, "Speed: give a number.", "速度：请输入数字。"],
  [z.object({ agents: z.array(z.number()) }), { agents: [""] }, "agents[0]: give a number.", "agents[0]：请输入数字。"],
])("the crew reads a label and people's units: %#", (schema, data, en, zh) => {
  const { reason } = refusalOf(schema, data);
  expect(describeMessage(reason, "en")).toMatch(en);
  expect(describeMessage(reason, "zh")).toMatch(zh);
});

test("a misspelt field is the field at fault", () => {
  const { reason, fields } = refusalOf(s.showChange, { placement: { bearing: 1 } });
  expect([reason.code, fields.field]).toEqual(["fieldUnknown", "placement.bearing"]);
});
