import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { HUES, photographStage } from "../kit/browser.ts";
import { eventually, untilBanner, useVenue } from "./venue.ts";

const venue = useVenue();

const press = (part: Page | Locator, name: string) => part.getByRole("button", { name, exact: true }).click();
const untilText = (part: Locator, pattern: RegExp) =>
  eventually(async () => expect(await part.innerText()).toMatch(pattern));
const teal = (r: number, g: number, b: number) => g > r + 30 && g > b - 10 && g < b + 20;

test("an operator finds a show's drop zone, then rehearses it in wind and cuts a drone's motors", async () => {
  const { api } = venue.stage;
  const hold = (metres: number) => [0, 60].map((timeS) => ({ timeS, value: metres * 100 }));
  const sections = [-8, 0, 8].map((northM, at) => ({ droneId: at + 1, curves: { x: hold(northM), z: hold(12) } }));
  const { id } = await api.createShow({ name: "Row", tracks: [{ name: "Row", sections }] });
  const pointsCm = [
    { x: 400, y: -3000 },
    { x: 400, y: 3000 },
    { x: 3000, y: 0 },
  ];
  await api.patchShowLimits(id, { fences: [{ name: "Audience", kind: "keepOut", pointsCm }] });

  const page = await venue.open();
  await page.getByRole("status").waitFor();
  await page.keyboard.press("`");
  const panel = page.getByRole("region", { name: "Rehearse" });
  await panel.getByRole("tab", { name: "Drop zone" }).click();
  await panel.getByLabel("Wind").fill("99");
  await untilText(panel.getByRole("alert"), /from 0 to 60/);
  await panel.getByLabel("Wind").fill("6");
  await press(panel, "Compute");
  await untilText(panel, /from W.*Landings break 1 fence.*advice.*Audience\s+[\d.]+ m inside.*Drone 3/s);
  await press(panel, "See it from above");
  await eventually(async () => {
    const patchOf = await photographStage(page);
    expect(patchOf(HUES.red).y).toBeLessThan(patchOf(teal).y);
  });
  await panel.getByLabel("Gusts").fill("1");
  await untilText(panel, /Outdated: the conditions/);
  await press(panel, "Take out of report");
  await untilText(panel, /Draws where drones/);

  await panel.getByRole("tab", { name: "Flight" }).click();
  await press(panel, "Rehearse");
  await untilBanner(page, /SIMULATED/);
  await untilText(panel, /Rehearsing “Row”.*Flying\s+3.*Wind\s+6 m\/s/s);
  await panel.getByLabel("Drones").fill("2");
  await press(panel, "Fail now");
  await panel.getByLabel("From").fill("90");
  await press(panel, "Apply");
  await untilText(panel, /Flying\s+2.*from E.*drone 2.*Motors cut · Drone 2.*Has happened/s);
  expect((await api.getSimulator()).conditions).toMatchObject({ windMps: 6, gustMps: 1, windFromDeg: 90 });
  await press(panel, "End");
  await untilText(panel, /Record the rehearsal/);
  expect((await api.getRehearsal()).showId).toBeNull();
});
