import { expect, onTestFinished, test } from "vitest";
import { HUES, launchBrowser, openConsole, photographStage } from "#kit/browser.ts";
import { Sender } from "#kit/sender.ts";
import { startStage } from "#kit/stage.ts";
import { eventually, LEDS, untilBanner } from "./venue.ts";

async function openDemo(browserFlags: string[] = []) {
  const stage = await startStage({ flags: ["--demo", "--demo-drones", "100"] });
  onTestFinished(() => stage.stop());
  const browser = await launchBrowser(browserFlags);
  onTestFinished(() => browser.close());
  const { page } = await openConsole(browser, stage.url);
  await untilBanner(page, /^DEMO$/);
  return { stage, page };
}

test("a newcomer's own show replaces the demo and is framed, and reads STALE when the system goes away", async () => {
  const { stage, page } = await openDemo();
  await page.getByText(`Send LDLink to UDP port ${stage.udpPort}`).waitFor();
  const sender = await Sender.open(stage.udpPort);
  onTestFinished(() => sender.close());
  sender.repeat(() => [{ id: 5000, at: [-300, 800, 40], color: LEDS.green }]);
  await untilBanner(page, /^LIVE$/);
  await eventually(async () => {
    const { x, y } = (await photographStage(page))(HUES.green);
    expect(Math.hypot(x - 400, y - 250)).toBeLessThan(50);
  });
  await stage.program.stop();
  await untilBanner(page, /^STALE/);
  await page.getByText("No connection to Swarmstage").waitFor();
});

test("an operator who loses the connection during a show sees the playhead freeze, and why", async () => {
  const { stage, page } = await openDemo(["--disable-3d-apis"]);
  await page.keyboard.press("b");
  await page.getByRole("button", { name: "New show" }).click();
  await page.getByRole("region", { name: "Timeline" }).getByText("Show 1").waitFor();
  const [{ id }] = (await stage.api.getShows()).shows;
  await stage.api.addSection(id, 0, { droneId: 1, curves: { z: [{ timeS: 600, value: 100 }] } });
  await eventually(async () => expect((await stage.api.getTransport()).durationS).toBe(600));
  await stage.api.play();
  await untilBanner(page, /^PLAYBACK$/);
  await stage.program.stop("SIGKILL");
  await page.getByText("No connection: the playhead is frozen").waitFor();
  const frozen = await page.getByRole("timer").innerText();
  const banner = await page.getByRole("status").innerText();
  await eventually(async () => expect(await page.getByRole("status").innerText()).not.toBe(banner));
  expect(await page.getByRole("timer").innerText()).toBe(frozen);
});

test("a browser without WebGL says what to do, and still lists the fleet", async () => {
  const { page } = await openDemo(["--disable-3d-apis"]);
  await page.getByText("The stage needs WebGL 2").waitFor();
  await page.keyboard.press("l");
  await page.getByText("100 in all").waitFor();
});
