import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import type { View } from "#client/index.ts";
import { HUES, patchesOf, untilEntered } from "#kit/browser.ts";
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
    const find = patchesOf(await page.screenshot());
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
  const [desk, wall] = await Promise.all([venue.open(), venue.open(SMALL)]);
  await reloadInsecure(desk, `${new URLSearchParams({ name: "<i>Desk", view: JSON.stringify(view) })}`);
  await untilLeftmost(desk, "green");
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

test("a kiosk shows only the stage and STALE, takes a push, outlives lost graphics, and is left by Esc", async () => {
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

  venue.sender.pause();
  await untilBanner(page, /^STALE/);
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Front", pressed: true }).waitFor();
  await until("the list", async () => !(await named("Foyer")).kiosk);
  expect(await page.locator(".blank-video").count()).toBe(0);
});
