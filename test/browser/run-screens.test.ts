import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import type { View } from "#client/index.ts";
import { HUES, photographStage, untilEntered } from "#kit/browser.ts";
import { until } from "#kit/until.ts";
import { eventually, LEDS, untilBanner, useVenue } from "./venue.ts";

const venue = useVenue();
const DRONES = [
  { id: 1, at: [0, -4, 10], color: LEDS.red },
  { id: 2, at: [0, 4, 10], color: LEDS.green },
];
/** Facing south, so that the green drone in the east is on the left. */
const FROM_NORTH = { headingDeg: 180, pitchDeg: 0, targetCm: { x: 0, y: 0, z: 1000 }, distanceCm: 2000 };
const SMALL = { viewport: { width: 480, height: 300 } };

async function named(name: string) {
  return until(name, async () => (await venue.stage.api.getStations()).stations.find((one) => one.name === name));
}

function untilLeftmost(page: Page, hue: "red" | "green"): Promise<unknown> {
  return eventually(async () => {
    const find = await photographStage(page);
    expect(find(HUES[hue]).x).toBeLessThan(find(HUES[hue === "red" ? "green" : "red"]).x - 20);
  });
}

/** As on plain HTTP at a venue's address. */
async function reloadInsecure(page: Page, fragment: string): Promise<void> {
  await page.addInitScript("delete Navigator.prototype.clipboard; delete Navigator.prototype.wakeLock");
  await page.evaluate(`history.replaceState(null, "", "#${fragment}")`);
  await page.reload();
  await untilEntered(page);
}

test("a link restores a view and is copied back, and two stations follow each other until one steers", async () => {
  venue.sender.repeat(() => DRONES);
  const view: View = { camera: FROM_NORTH, colorBy: "led", selectedId: 2 };
  const [desk, wall] = await Promise.all([venue.open(), venue.open({ viewport: { width: 480, height: 600 } })]);
  await reloadInsecure(desk, `${new URLSearchParams({ name: "<i>Desk", view: JSON.stringify(view) })}`);
  await untilLeftmost(desk, "green");
  expect(new URL(desk.url()).hash).toBe("#workspace=live");
  await desk.keyboard.press(";");
  await desk.getByRole("button", { name: "Copy link" }).click();
  const field = desk.getByLabel("This station's name");
  await desk.evaluate(
    "addEventListener('paste', (e) => { e.preventDefault(); window.pasted = e.clipboardData.getData('text') })",
  );
  await field.press("ControlOrMeta+v");
  const copied = new URLSearchParams(new URL(await desk.evaluate("pasted")).hash.slice(1));
  expect(JSON.parse(copied.get("view") ?? "")).toEqual(view);

  const card = desk.getByRole("listitem", { name: /^Console/ });
  await card.getByRole("button", { name: "Lead" }).click();
  await wall.getByText("Following <i>Desk").waitFor();
  await untilLeftmost(wall, "green");
  await card.getByRole("button", { name: "Follow" }).click();
  await desk.locator(".camera-note").getByText("Following Console").waitFor();
  await wall.keyboard.press("3");
  await wall.locator(".camera-note").waitFor({ state: "detached" });
  await desk.getByRole("button", { name: "Front", pressed: true }).waitFor();

  // The leader is the same station after a reload.
  await wall.reload();
  await desk.getByRole("button", { name: "Overview", pressed: true }).waitFor();
});

test("a kiosk shows only the stage, takes a push, outlives lost graphics, and is left by Esc", async () => {
  venue.sender.repeat(() => DRONES);
  const page = await venue.open(SMALL);
  await reloadInsecure(page, "kiosk&name=Foyer");
  await untilLeftmost(page, "red");
  await eventually(async () => expect(await page.locator("body").innerText()).toBe(""));
  await until("the page", () => page.evaluate("document.querySelector('.blank-video').paused === false"));
  await page.keyboard.press("2");
  await venue.stage.api.pushToStation((await named("Foyer")).id, { view: { camera: FROM_NORTH } });
  await untilLeftmost(page, "green");

  await page.evaluate(
    "window.graphics = document.querySelector('.stage').getContext('webgl2').getExtension('WEBGL_lose_context'); graphics.loseContext()",
  );
  await page.getByText("The graphics driver stopped").waitFor();
  await page.evaluate("graphics.restoreContext()");
  await page.getByText("The graphics driver stopped").waitFor({ state: "detached" });
  await untilLeftmost(page, "green");

  // This time it is never restored.
  await page.evaluate("graphics.loseContext()");
  await venue.stage.api.pushToStation("all", { view: { camera: "front" } });
  await until("the page", () => page.evaluate("document.querySelectorAll('.stage').length === 2"));
  await untilLeftmost(page, "red");

  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Front", pressed: true }).waitFor();
  await until("the list", async () => !(await named("Foyer")).kiosk);
  expect(await page.locator(".blank-video").count()).toBe(0);
  expect(new URL(page.url()).hash).toBe("#workspace=live");
});

test("a kiosk keeps its last picture, marked STALE, through a stopped sender and a restart, until data returns", async () => {
  const { api } = venue.stage;
  await api.patchConfig({ heartbeatTimeoutS: 2 });
  onTestFinished(async () => void (await api.patchConfig({ heartbeatTimeoutS: 5 })));
  venue.sender.repeat(() => DRONES);
  const page = await venue.open(SMALL, /WebSocket|ERR_CONNECTION|status of 503/);
  await page.evaluate('location.hash = "kiosk&name=Hall"');
  await until("the kiosk", async () => (await named("Hall")).kiosk);
  await untilLeftmost(page, "red");
  const untilOlder = async (): Promise<void> => {
    const ageS = async () => Number.parseFloat(await page.locator(".mode-banner time").innerText());
    const beforeS = await ageS();
    await until("an older picture", async () => (await ageS()) > beforeS + 0.5);
  };

  venue.sender.pause();
  await until("the drones to be lost", async () => (await api.getStats()).lostDrones === 2);
  await untilOlder();
  await untilLeftmost(page, "red");
  await venue.stage.restart({ signal: "SIGKILL", meanwhile: () => untilLeftmost(page, "red") });
  await named("Hall");
  await untilOlder();
  await untilBanner(page, /^STALE/);
  await untilLeftmost(page, "red");

  venue.sender.repeat(() => DRONES.map((drone, index) => ({ ...drone, color: DRONES[1 - index].color })));
  await untilLeftmost(page, "green");
  await page.getByRole("status").waitFor({ state: "detached" });
});
