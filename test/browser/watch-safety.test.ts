import type { Locator, Page } from "playwright-core";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { HUES, photographStage } from "#kit/browser.ts";
import { until } from "#kit/until.ts";
import { enterWorkspace, FEW_SCREENS, openPanel, openSettings } from "./console.ts";
import { costOf, eventually, LEDS, untilBanner, useVenue } from "./venue.ts";

const venue = useVenue();
// An alarm outlasts its drones for a moment.
beforeEach(() => eventually(async () => expect((await venue.stage.api.getProblems()).problems).toEqual([])));

const press = (part: Page | Locator, name: string) => part.getByRole("button", { name, exact: true }).click();
const untilText = (part: Locator, pattern: RegExp) =>
  eventually(async () => expect(await part.innerText()).toMatch(pattern));

/** Counts the oscillators that are sounding, and leaves them real. */
const LISTEN = `{
  window.sounding = 0;
  const { start, stop } = AudioScheduledSourceNode.prototype;
  AudioScheduledSourceNode.prototype.start = function () { sounding++; start.call(this); };
  AudioScheduledSourceNode.prototype.stop = function () { sounding--; stop.call(this); };
}`;

test.each(FEW_SCREENS)("an operator answers problems from the alarm strip, on %s", async (_, screen) => {
  const { api } = venue.stage;
  const page = await venue.open(screen);
  const strip = page.getByRole("region", { name: "Alarms" });
  await enterWorkspace(page, "Site");
  await untilText(strip, /^No problems/);
  const stageBox = await page.locator(".stage").boundingBox();

  onTestFinished(async () => void (await api.patchConfig({ expectedIds: "" })));
  await api.patchConfig({ expectedIds: "1-3" });
  venue.sender.repeat(() => [1, 2].map((id) => ({ id, at: [0, id, 10], color: LEDS.blue })), { rateHz: 10 });
  await until("all drones", async () => (await api.getRollCall()).missingIds.length === 1);
  await untilText(strip, /^2 drones are closer than 3 m.*\+\d more/s);
  expect(await page.locator(".stage").boundingBox()).toEqual(stageBox);
  await press(strip, "#2");
  await untilText(page.getByRole("region", { name: "Inspector" }), /Drone 2/);

  await openSettings(page, "Advanced");
  await press(strip, "Acknowledge");
  await untilText(strip, /^Roll call: 2 of 3/);
  await page.keyboard.press("h");
  await strip.getByRole("button", { name: "Roll call" }).click();
  const problems = page.getByRole("region", { name: "Problems" });
  const card = problems.getByRole("article").filter({ hasText: "Roll call" });
  await press(card, "Acknowledge");
  await untilText(card, /^Warning · Acknowledged/);
  expect((await api.getProblems()).problems).toContainEqual(
    expect.objectContaining({ code: "dronesMissing", acknowledged: true }),
  );
});

test("an operator answers an alarm, then compares the flight with its plan and mends the slot table", async () => {
  const { api } = venue.stage;
  const eastM = { 1: 0, 2: 1.8, 13: 20 };
  venue.sender.repeat(() => Object.entries(eastM).map(([id, y]) => ({ id: +id, at: [0, y, 10], color: LEDS.blue })), {
    rateHz: 10,
  });
  const hover = (droneId: number, y: number) => {
    const hold = (value: number) => [0, 600].map((timeS) => ({ timeS, value }));
    return { droneId, curves: { y: hold(y * 100), z: hold(1000) } };
  };
  const sections = [hover(1, 0), hover(2, 8), hover(3, 20)];
  const { id: showId } = await api.createShow({ name: "Row", tracks: [{ name: "Row", sections }] });

  onTestFinished(async () => void (await api.loadShow(null)));
  const page = await venue.open({ viewport: { width: 900, height: 700 } }, /status of 4\d\d/);
  await page.evaluate(LISTEN);
  await page.keyboard.press("j");
  const panel = page.getByRole("region", { name: "Safety" });
  await untilText(panel, /1 violation.*checked\s+3.*Too close\s+1\.80 m\s+Drones 1 and 2\s+limit 3 m/s);
  await eventually(async () => expect((await photographStage(page))(HUES.red).pixels).toBeGreaterThan(60));

  await panel.getByRole("button", { name: "Acknowledge" }).waitFor();
  expect(await page.evaluate("sounding")).toBe(0);
  await panel.getByLabel("Sound alarms").check();
  // Two are the alarm's; the sample's two have ended.
  await eventually(async () => expect(await page.evaluate("sounding")).toBe(2));
  await press(panel, "Acknowledge");
  await untilText(panel, /Acknowledged/);
  await eventually(async () => expect(await page.evaluate("sounding")).toBe(0));
  await panel.getByRole("button", { name: "Too close" }).click();
  await page.getByRole("button", { name: "Overview", pressed: false }).waitFor();

  const compare = await openPanel(page, "Compare");
  await press(compare, "Start comparing");
  await press(page.locator(".transport-bar"), "Play");
  await untilBanner(page, /^LIVE\s+PLAN$/);
  await untilText(compare, /Drone 2\s+Off plan · 6\.20 m.*missing: 1\s+3\s+Not in the plan: 1\s+13/s);

  const slots = await openPanel(page, "Slots");
  await slots.getByLabel("Slot", { exact: true }).fill("3");
  await slots.getByLabel("Aircraft", { exact: true }).fill("13");
  await press(slots, "Assign");
  await openPanel(page, "Compare");
  await untilText(compare, /Compared\s+3/);
  expect((await api.getSlots(showId)).slots).toEqual([{ slot: 3, aircraftId: 13 }]);

  await compare.getByLabel("Threshold").fill("-1");
  await page.keyboard.press("Enter");
  await untilText(compare.getByRole("alert"), /Nothing was changed/);
  await compare.getByLabel("Threshold").fill("8");
  await page.keyboard.press("Enter");
  await untilText(compare, /Past threshold\s+0/);
  await compare.getByLabel("Colour by deviation").check();
  await untilText(page.getByRole("region", { name: "Colour by" }), /Under 4\.00 m\s+2\s+4\.00 m – 8\.00 m\s+1/);

  const { drawCalls } = await costOf(page);
  await compare.getByLabel("Show the plan as ghosts").uncheck();
  await eventually(async () => expect((await costOf(page)).drawCalls).toBe(drawCalls - 1));
  await untilBanner(page, /^LIVE$/);
  await page.keyboard.press("i");
  await untilText(page.getByRole("region", { name: "Inspector" }), /Drone 1.*Deviation\s+0\.00 m/s);
});
