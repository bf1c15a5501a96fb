import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SERVICE_NAMES } from "#contract/limits/service-defaults.ts";
import { launchBrowser, openConsole, patchesOf } from "#kit/browser.ts";
import { closeAfterAll, useNats } from "#kit/fixtures.ts";
import { writeFlight } from "#kit/flights.ts";
import { Rig } from "#kit/rig.ts";
import { enterWorkspace, openPanel } from "./console.ts";

const rig = closeAfterAll(await Rig.plan((await useNats()).url), (planned) => planned.stop());
rig.start(...SERVICE_NAMES);
const browser = closeAfterAll(await launchBrowser(), (launched) => launched.close());
await rig.untilWhole();

test("an operator is told what a check left out, and when nothing is being checked", async () => {
  const path = join(rig.dataDir, "gap.mcap");
  const heardS = (timeS) => (timeS > 3 && timeS < 7 ? 3 : timeS);
  await writeFlight(path, 10, (timeS) => [
    [5 * (heardS(timeS) - 5), 0.3, 20, heardS(timeS)],
    [0, 0, 20],
  ]);
  await rig.api.importShow(await readFile(path), { filename: "gap.mcap" });
  const { page } = await openConsole(browser, rig.url);
  await enterWorkspace(page, "Review");
  const panel = await openPanel(page, "Check");
  await panel.getByRole("button", { name: "Check", exact: true }).click();
  await panel.getByText("Incomplete", { exact: true }).waitFor();
  expect(await panel.innerText()).toMatch(/Not checked.*No position came from drones.*0:03.00 – 0:07.00 · Drone 0/is);
  const saveReport = panel.getByRole("button", { name: "Report" });
  const [report] = await Promise.all([page.waitForEvent("download"), saveReport.click()]);
  expect(await readFile(await report.path(), "utf8")).toContain("No position came from drones");

  const warning = page.getByRole("button", { name: "Nothing is being checked" });
  expect(await warning.count()).toBe(0);
  await rig.kill("safety");
  expect(patchesOf(await warning.screenshot())((red, green) => red > green + 80).pixels).toBeGreaterThan(20);
  await page.setViewportSize({ width: 1280, height: 500 });
  expect(await page.locator(".readings").evaluate((row) => row.scrollWidth - row.clientWidth)).toBe(0);
  await warning.click();
  await page.getByRole("region", { name: "Safety", exact: true }).getByRole("alert").first().waitFor();
  rig.start("safety");
  await warning.waitFor({ state: "detached" });
});
