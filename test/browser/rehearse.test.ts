import type { Locator, Page } from "playwright-core";
import { afterEach, expect, onTestFinished, test } from "vitest";
import { HUES, photographStage } from "#kit/browser.ts";
import { globalPosition, gpsRaw, heartbeat } from "#kit/mavlink.ts";
import { enterWorkspace, openPanel } from "./console.ts";
import { eventually, untilBanner, useVenue } from "./venue.ts";

const venue = useVenue(["--flight-recorder", "off"]);

afterEach(async () => {
  const { api } = venue.stage;
  await api.loadShow(null);
  for (const { id } of (await api.getShows()).shows) await api.deleteShow(id);
});

const press = (part: Page | Locator, name: string) => part.getByRole("button", { name, exact: true }).click();
const untilText = (part: Locator, pattern: RegExp) =>
  eventually(async () => expect(await part.innerText()).toMatch(pattern));
const teal = (r: number, g: number, b: number) => g > r + 30 && g > b - 10 && g < b + 20;

/** A real aircraft stands on the field until the test ends. */
function parkAircraft(system: number): void {
  const fields = { system, latitude: 39.9, longitude: 116.4, altitudeM: 50, relativeAltitudeM: 0, fix: 6 };
  let sequence = 0;
  const frames = () => [heartbeat, globalPosition, gpsRaw].map((write) => write({ ...fields, sequence: sequence++ }));
  const timer = setInterval(() => venue.sender.raw(Buffer.concat(frames())), 200);
  onTestFinished(() => clearInterval(timer));
}

/** Three drones hover in a row, and the northern one is beside the audience. */
async function createRow(name: string): Promise<string> {
  const { api } = venue.stage;
  const hold = (metres: number) => [0, 600].map((timeS) => ({ timeS, value: metres * 100 }));
  const sections = [-8, 0, 8].map((northM, at) => ({ droneId: at + 1, curves: { x: hold(northM), z: hold(12) } }));
  const { id } = await api.createShow({ name, tracks: [{ name: "Row", sections }] });
  const pointsCm = [
    { x: 400, y: -3000 },
    { x: 400, y: 3000 },
    { x: 3000, y: 0 },
  ];
  await api.patchShowLimits(id, { fences: [{ name: "Audience", kind: "keepOut", pointsCm }] });
  return id;
}

test("an operator finds a show's drop zone in wind, sees it leave with the show or the anchor, and discards it", async () => {
  const { api } = venue.stage;
  const showId = await createRow("Study");
  const origin = { latitude: 39.9, longitude: 116.4, altitudeM: 50 };
  await api.setAnchor(origin);
  await api.patchShow(showId, { placement: { origin } });
  const page = await venue.open();
  await enterWorkspace(page, "Design");
  const panel = await openPanel(page, "Rehearse");
  await panel.getByRole("tab", { name: "Drop zone" }).click();
  await panel.getByLabel("Wind").fill("99");
  await untilText(panel.getByRole("alert"), /from 0 to 60/);
  await panel.getByLabel("Wind").fill("6");
  await press(panel, "Compute");
  await untilText(panel, /Landings break 1 fence.*advice.*Audience\s+[\d.]+ m inside.*Drone 3.*from W/s);
  await eventually(async () => {
    const patchOf = await photographStage(page);
    expect(patchOf(HUES.red).y).toBeLessThan(patchOf(teal).y);
  });

  const label = page.getByText("Drop zone of “Study”");
  await label.waitFor();
  await enterWorkspace(page, "Live");
  await label.waitFor({ state: "detached" });
  await api.loadShow(showId);
  await label.waitFor();
  await eventually(async () => expect((await photographStage(page))(HUES.red).pixels).toBeGreaterThan(0));
  await api.setAnchor({ ...origin, latitude: 39.9001 });
  await label.waitFor({ state: "detached" });
  await api.setAnchor(origin);
  await label.waitFor();
  await api.loadShow(null);
  await label.waitFor({ state: "detached" });
  await eventually(async () => expect((await photographStage(page))(HUES.red).pixels).toBe(0));

  await enterWorkspace(page, "Design");
  await panel.getByLabel("Gusts").fill("1");
  await untilText(panel, /Outdated: the conditions/);
  await api.resetAnchor();
  await untilText(panel, /Outdated: the show/);
  await press(panel, "Discard");
  await press(page.getByRole("dialog"), "Discard");
  await untilText(panel, /Draws where drones/);
});

test("an operator rehearses in wind over a real aircraft's id, and cuts the selected drone's motors", async () => {
  const { api } = venue.stage;
  await createRow("Row");
  // Wide enough for the fleet beside the panel, and coarse, because every click waits for moving drones to be drawn.
  const screen = { viewport: { width: 1200, height: 640 }, deviceScaleFactor: 0.25 };
  const page = await venue.open(screen, /status of 409/);
  await enterWorkspace(page, "Design");
  const panel = await openPanel(page, "Rehearse");
  await panel.getByLabel("Wind").fill("6");
  await panel.getByLabel("Gusts").fill("1");
  parkAircraft(3);
  await untilBanner(page, /LIVE/);
  await press(panel, "Rehearse");
  await page.getByRole("dialog", { name: "Hide real aircraft?" }).getByRole("button").last().click();
  await untilBanner(page, /SIMULATED/);
  await untilText(panel, /Rehearsing “Row”.*Flying\s+3.*Wind\s+6 m\/s/s);
  await panel.getByLabel("Drones").fill("500");
  await untilText(panel.getByRole("alert"), /No such drone/);
  await panel.getByLabel("Drones").fill("");
  await openPanel(page, "Fleet");
  await page.getByRole("rowgroup").getByRole("row").nth(1).click();
  await press(panel, "Fail now");
  await panel.getByLabel("From").fill("90");
  await press(panel, "Apply");
  await untilText(panel, /Flying\s+2.*from E.*drone 2.*Motors cut · Drone 2.*Has happened/s);
  expect((await api.getSimulator()).conditions).toMatchObject({ windMps: 6, gustMps: 1, windFromDeg: 90 });
  await panel.getByLabel("When").fill("9:00");
  await press(panel, "Schedule");
  await untilText(panel, /9:00.0 · Still to come/);
  await press(panel, "End");
  await untilText(panel, /still scheduled.*Drone 2.*9:00.*Record the rehearsal/s);
  expect((await api.getRehearsal()).showId).toBeNull();
}, 150_000);
