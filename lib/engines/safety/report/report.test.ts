import { expect, test } from "vitest";
import { DEFAULT_LIMITS } from "#contract/limits/safety-limits.ts";
import { STILL_AIR } from "#contract/limits/simulation-conditions.ts";
import { checkMessages } from "#contract/messages/check.ts";
import { listParams, located } from "#contract/messages/define-messages.ts";
import { flightPathMessages } from "#contract/messages/flight-paths.ts";
import { generalMessages } from "#contract/messages/general.ts";
import { omissionMessages, uncheckedFlightMessages } from "#contract/messages/unchecked.ts";
import { CheckCollector } from "../results/check-collector.ts";
import { clockText, valueText } from "./markup/figures.ts";
import { reportOf } from "./report.ts";

const show = { name: "Finale", kind: "curves", droneCount: 0, durationS: 0, revision: 3, checksum: "ab".repeat(32) };
const EMPTY = {
  ...new CheckCollector({ limits: DEFAULT_LIMITS, durationS: 0, joinS: 0 }).finish({
    floorM: -1,
    exemptionOf: () => "rounding",
  }),
  show,
  comparison: null,
};
const FINDING = {
  ...{ kind: "distance", droneIds: [4, 9], droneCount: 2, value: 0.8, limit: 3 },
  ...{ timeS: 65.25, startS: 65, endS: 66, positionCm: { x: 0, y: 0, z: 900 } },
};
const pageOf = (more, language = "en") => reportOf({ ...EMPTY, ...more }, { language, createdAt: new Date(0) });
const textOf = (page) => page.replace(/<style>.*<\/style>/s, "").replace(/(\s|<[^>]*>)+/g, " ");

test("a show without drones has a whole report, in both languages", () => {
  expect(textOf(pageOf({}))).toMatch(/1970-01-01 00:00 UTC Passed .*advice, not a certification.* (ab){32} /);
  expect(textOf(pageOf({}, "zh"))).toMatch(/ 通过 .*不构成认证/);
  expect(pageOf({})).not.toMatch(/NaN|undefined|Infinity|<script|https?:|Dropouts/);
});

test("an incomplete check says what it left out, once, in both languages", () => {
  const collector = new CheckCollector({ limits: DEFAULT_LIMITS, durationS: 60, joinS: 0 });
  collector.unchecked.add("notHeard", [7], 5, 9);
  const result = collector.finish({ floorM: -1, exemptionOf: () => "rounding" });
  const text = textOf(pageOf(result));
  expect(text).toMatch(/UTC Incomplete .* Not checked .*0:05.00 – 0:09.00/);
  expect(text.split("No position came from drones")).toHaveLength(2);
  expect(textOf(pageOf(result, "zh"))).toMatch(/检查不完整.*没有传来位置/);
});

test("a Chinese report with every unchecked reason, and with warnings, holds no English", () => {
  const params = listParams("names", ["甲", "乙", "丙"], 2);
  const reasons = [...Object.keys({ ...uncheckedFlightMessages, ...omissionMessages }), "未知"];
  const omissions = reasons.map((code) => ({ code, params: code === "未知" ? {} : params }));
  const collector = new CheckCollector({ limits: DEFAULT_LIMITS, durationS: 60, joinS: 0, omissions });
  collector.trackers.speed.note(10.2, 3, 1);
  for (const message of Object.values(checkMessages)) collector.warn(message({ timeS: 1, code: 2 }));
  const remedy = flightPathMessages.flightPathRaiseSpeed();
  const line = generalMessages.fileLine({ file: "表", line: 3 });
  collector.warn(located(line, flightPathMessages.flightPathTooLong({ hours: 30, mostHours: 24, remedy })));
  const result = collector.finish({ floorM: -1, exemptionOf: () => "timing" });
  const text = textOf(pageOf({ ...result, show: { ...show, name: "终曲", kind: "recording", checksum: "0" } }, "zh"));

  expect(result.unchecked).toHaveLength(reasons.length);
  expect(text).toMatch(/未检查的内容.*甲, 乙（另有 1 个）.* 警告 .*表 第 3 行：.*请提高飞行速度/);
  // Names, and units.
  const allowed = ["Swarmstage", "control", "LDLink", "GPS", "SHA", "UTC", "km", "m", "s"];
  expect(text.match(/[a-z]+/gi).filter((word) => !allowed.includes(word))).toEqual([]);
});

test("a worst value beyond its limit that is no finding says why", () => {
  const collector = new CheckCollector({ limits: DEFAULT_LIMITS, durationS: 60, joinS: 0 });
  collector.trackers.speed.note(10.2, 3, 1);
  collector.trackers.distance.note(2.9, 6, 1, 2);
  collector.unchecked.add("distanceUncertain", [1, 2], 5, 9);
  const text = textOf(pageOf(collector.finish({ floorM: -1, exemptionOf: () => "timing" })));
  expect(text).toMatch(/\* 2.90 m .*\* 10.20 m\/s/);
  expect(text).toMatch(/too uncertain to tell/);
  expect(text).toMatch(/uneven arrival/);
});

test("findings are listed with their total", () => {
  const text = textOf(
    pageOf({ verdict: "failed", findings: Array.from({ length: 300 }, () => ({ ...FINDING })), totalFindings: 4000 }),
  );
  expect(text).toMatch(/Not passed 4,000 findings.*200 of 4,000: the worst/);
  expect(text).toContain("200 Distance between drones 4, 9 0.80 m ≥ 3 m 1:05.25 1:05.00 – 1:06.00 What");
});

test("a flood of one kind does not push another off the list", () => {
  const findings = [...Array.from({ length: 300 }, () => ({ ...FINDING, kind: "climb" })), FINDING];
  expect(textOf(pageOf({ findings, totalFindings: 301 }))).toMatch(/ 199 Climb rate .* 200 Distance between drones/);
});

test("a recording has its dropouts and its plan, and users' text stays text", () => {
  const name = '</title><img src="x">';
  const fence = { name, kind: "keepOut", pointsCm: [0, 1, 2].map((x) => ({ x, y: x * x })), floorM: null, ceilingM: 9 };
  const page = pageOf({
    ...{
      show: { ...show, name, kind: "recording" },
      limits: { ...DEFAULT_LIMITS, fences: [fence] },
      notes: [generalMessages.text({ text: name })],
    },
    ...{ findings: [{ ...FINDING, kind: "fence", fence: 0, fenceName: name }], totalFindings: 1 },
    ...{ dropouts: [{ droneId: 7, startS: 2, endS: null }], totalDropouts: 1 },
    comparison: {
      ...{ planName: name, maxDeviationM: 2, meanDeviationM: 0.4, overCount: 1, missingIds: [12], chart: [5] },
      worst: [{ droneId: 3, deviationM: 5, timeS: 1 }],
    },
  });
  expect(textOf(page)).toMatch(/never seen 12 .* 3 5.00 m 0:01.00 .* 7 0:02.00 Never/);
  expect([page.includes("<img"), page.split("&#60;img").length - 1]).toEqual([false, 6]);
});

test("the top view has north up and east to the right, and a scale that is true", () => {
  const page = pageOf({ topView: { startsCm: [0, 0, 10_000, 0, 0, 10_000], outlineCm: [] } });
  const [origin, north, east] = [...page.matchAll(/M([\d.]+),([\d.]+)h0/g)].map(([, x, y]) => [+x, +y]);
  const [, barLength, barM] = /v5h([\d.]+)v-5"\/>\s*<text[^>]*>(\d+) m/.exec(page);
  const length = (barLength / barM) * 100;
  expect([north, east]).toEqual([
    [origin[0], origin[1] - length],
    [origin[0] + length, origin[1]],
  ]);
});

test("rounding hides no violation, and makes no 60th second", () => {
  expect([valueText("distance", 2.998, 3), clockText(119.999)]).toEqual(["2.998 m", "2:00.00"]);
});

test("a simulation says so in Chinese too", () => {
  const comparison = { planName: "", maxDeviationM: 2, meanDeviationM: 3, overCount: 1, worst: [], missingIds: [] };
  const result = { ...EMPTY, verdict: "failed", totalFindings: 1, comparison: { ...comparison, chart: [] } };
  const simulated = { conditions: STILL_AIR, failures: [{ failure: "land", droneIds: [3], timeS: 2 }] };
  const page = reportOf(result, { language: "zh", createdAt: new Date(0), simulated });
  expect(textOf(page)).toMatch(/模拟报告.* 模拟 并非真实飞行.*原地降落 3 · 0:02.00 未通过/);
});
