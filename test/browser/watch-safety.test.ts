import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { HUES, photographStage } from "#kit/browser.ts";
import { costOf, eventually, LEDS, untilBanner, useVenue } from "./venue.ts";

const venue = useVenue();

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

  const page = await venue.open({}, /status of 4\d\d/);
  await page.evaluate(LISTEN);
  await page.keyboard.press("j");
  const panel = page.getByRole("region", { name: "Safety" });
  await panel.getByRole("tab", { name: "Live" }).click();
  await untilText(panel, /1 violation.*checked\s+3.*Too close\s+1\.80 m\s+Drones 1 and 2\s+limit 3 m/s);
  await eventually(async () => expect((await photographStage(page))(HUES.red).pixels).toBeGreaterThan(60));

  await panel.getByRole("button", { name: "Acknowledge" }).waitFor();
  expect(await page.evaluate("sounding")).toBe(0);
  await panel.getByLabel("Sound alarms").check();
  // Two are the alarm's; the sample's two have ended.
  await eventually(async () => expect(await page.evaluate("sounding")).toBe(2));
  await press(panel, "Acknowledge");
  await untilText(panel, /Acknowledged/);
  expect(await page.evaluate("sounding")).toBe(0);
  await panel.getByRole("button", { name: "Too close" }).click();
  await page.getByRole("button", { name: "Overview", pressed: false }).waitFor();

  await panel.getByRole("tab", { name: "Compare" }).click();
  await press(panel, "Start comparing");
  await press(page, "Play");
  await untilBanner(page, /^LIVE\s+PLAN$/);
  await untilText(panel, /Drone 2\s+Off plan · 6\.20 m.*missing: 1\s+3\s+Not in the plan: 1\s+13/s);

  await panel.getByLabel("Slot", { exact: true }).fill("3");
  await panel.getByLabel("Aircraft", { exact: true }).fill("13");
  await press(panel, "Assign");
  await untilText(panel, /Drones compared\s+3/);
  expect((await api.getSlots(showId)).slots).toEqual([{ slot: 3, aircraftId: 13 }]);

  await panel.getByLabel("Threshold").fill("-1");
  await page.keyboard.press("Enter");
  await untilText(panel.getByRole("alert"), /Nothing was changed/);
  await panel.getByLabel("Threshold").fill("8");
  await page.keyboard.press("Enter");
  await untilText(panel, /Past the threshold\s+0/);
  await panel.getByLabel("Colour by deviation").check();
  await untilText(page.getByRole("region", { name: "Colour by" }), /Under 4\.00 m\s+2\s+4\.00 m – 8\.00 m\s+1/);

  const { drawCalls } = await costOf(page);
  await panel.getByLabel("Show the plan as ghosts").uncheck();
  await eventually(async () => expect((await costOf(page)).drawCalls).toBe(drawCalls - 1));
  await untilBanner(page, /^LIVE$/);
  await page.keyboard.press("i");
  await untilText(page.getByRole("region", { name: "Inspector" }), /Drone 1.*Deviation\s+0\.00 m/s);
});
