import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { expect, onTestFinished, test, vi } from "vitest";
import { addSimulateCommand } from "./command.ts";

/** One drone that flies `northCm` in 10 s, at a height of 20 m. */
async function simulate(northCm: number, ...flags: string[]) {
  const folder = mkdtempSync(join(tmpdir(), "simulate-"));
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  onTestFinished(() => {
    log.mockRestore();
    process.exitCode = undefined;
    rmSync(folder, { recursive: true });
  });
  const line = (from: number, to: number) =>
    [from, to].map((value, key) => ({ timeS: key * 10, value, interpolation: "linear" }));
  const sections = [{ droneId: 3, curves: { x: line(0, northCm), z: line(2000, 2000) } }];
  const [path, report] = [join(folder, "show.json"), join(folder, "report.html")];
  writeFileSync(path, JSON.stringify({ name: "Dash", tracks: [{ sections }] }));
  const program = new Command();
  addSimulateCommand(program);
  await program.parseAsync(["simulate", path, "--report", report, ...flags], { from: "user" });
  return { code: process.exitCode, text: log.mock.lastCall?.[0], page: readFileSync(report, "utf8") };
}

test("a gentle show passes in wind, and its report has the drop zone", async () => {
  const { code, text, page } = await simulate(1000, "--wind", "8@90");
  expect(text).toContain("wind 8 m/s from 90°");
  expect(page).toMatch(/SIMULATED.*>Passed<.*Drop zone/s);
  expect(code).toBe(0);
});

test("a plan faster than the airframe lags, and is reported", async () => {
  const { code, text } = await simulate(8000, "--airframe", "indoor", "--json");
  const { lag, comparison } = JSON.parse(text);
  expect(lag.lagS).toBeGreaterThan(5);
  expect([code, lag.droneId, comparison.overCount]).toEqual([1, 3, 1]);
});

test("a drone whose motors are cut falls to the ground", async () => {
  const { code, text } = await simulate(0, "--fail", "motor-cut:3@2", "--json");
  expect(JSON.parse(text).comparison.worst[0].deviationM).toBeCloseTo(20, 0);
  expect(code).toBe(1);
});

test("deviation is not counted after the plan's end, though a fall is followed past it", async () => {
  const { comparison } = JSON.parse((await simulate(0, "--fail", "motor-cut:3@9.8", "--json")).text);
  expect(comparison.worst[0].timeS).toBeLessThanOrEqual(10);
  expect(comparison.worst[0].deviationM).toBeLessThan(1);
  expect(comparison.overCount).toBe(0);
});
