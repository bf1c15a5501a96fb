import type { Page, Worker } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { HUES, launchBrowser, openConsole, photographStage } from "#kit/browser.ts";
import { freePort } from "#kit/ports.ts";
import { Sender } from "#kit/sender.ts";
import { startStage } from "#kit/stage.ts";
import { enterWorkspace, openPanel, openSettings } from "./console.ts";
import { costOf, eventually, LEDS, untilBanner } from "./venue.ts";

const alarmsOf = (page: Page) => page.getByRole("region", { name: "Alarms" });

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
  const trackNote = page.locator(".director-note");
  await trackNote.waitFor();
  const sender = await Sender.open(stage.udpPort);
  onTestFinished(() => sender.close());
  sender.repeat(() => [{ id: 5000, at: [-300, 800, 40], color: LEDS.green }]);
  await untilBanner(page, /^LIVE$/);
  await eventually(async () => {
    const { x, y } = (await photographStage(page))(HUES.green);
    const box = await page.locator(".stage").boundingBox();
    expect(box && Math.hypot(x - box.x - box.width / 2, y - box.y - box.height / 2)).toBeLessThan(50);
  });
  await trackNote.waitFor({ state: "detached" });
  await stage.program.stop();
  await untilBanner(page, /^STALE/);
  await page.getByText("No connection to Swarmstage").waitFor();
  expect(await alarmsOf(page).innerText()).toMatch(/^No connection: problems are unknown/);
});

test("an operator who loses the connection during a show sees the playhead freeze, and loses no input", async () => {
  const { stage, page } = await openDemo(["--disable-3d-apis"]);
  await enterWorkspace(page, "Design");
  await page.getByRole("button", { name: "New show" }).click();
  await page.getByRole("region", { name: "Timeline" }).getByText("Show 1").waitFor();
  const [{ id }] = (await stage.api.getShows()).shows;
  await stage.api.addSection(id, 0, { droneId: 1, curves: { z: [{ timeS: 600, value: 100 }] } });
  await eventually(async () => expect((await stage.api.getTransport()).durationS).toBe(600));
  await stage.api.play();
  await untilBanner(page, /^PLAYBACK$/);
  await page.setViewportSize({ width: 1366, height: 768 });
  await enterWorkspace(page, "Live");
  await (await openSettings(page, "System")).getByLabel("UDP port").fill(`${await freePort()}`);
  const control = await openSettings(page, "Show control");
  const osc = control.getByRole("region", { name: "OSC" });
  await osc.getByText("Port and senders").click();
  await osc.getByLabel("Allowed senders").fill("127.0.0.1");

  const meanwhile = async (): Promise<void> => {
    await page.getByText("No connection: the playhead is frozen").waitFor();
    const timer = page.locator(".transport-bar").getByRole("timer");
    const frozen = await timer.innerText();
    const banner = await page.getByRole("status").innerText();
    await eventually(async () => expect(await page.getByRole("status").innerText()).not.toBe(banner));
    expect(await timer.innerText()).toBe(frozen);
    expect(await page.getByRole("timer", { name: "Show clock" }).innerText()).toBe("–:––");
    await openPanel(page, "Anchor");
  };
  await stage.restart({ signal: "SIGKILL", meanwhile });
  await page.getByRole("region", { name: "Anchor" }).getByRole("button", { name: "Set the anchor" }).waitFor();
  await osc.getByRole("button", { name: "Save" }).click();
  await eventually(async () => expect((await stage.api.getShowControl()).osc.allow).toEqual(["127.0.0.1"]));
  const system = await openSettings(page, "System");
  await system.getByText(`started with --udp-port ${stage.udpPort}`).waitFor();
  await system.getByRole("button", { name: "Apply" }).click();
  await system.getByText("Applied until the next start, when a flag overrides: UDP port.").waitFor();
  expect((await stage.api.getConfig()).udpPort).not.toBe(stage.udpPort);
});

test("a browser without WebGL says what to do, still lists the fleet, and outlives errors in its worker", async () => {
  const { page } = await openDemo(["--disable-3d-apis"]);
  await page.getByText("The stage needs WebGL 2").waitFor();
  await page.keyboard.press("l");
  await page.getByText("100 in all").waitFor();

  // The worker may be ended before it answers.
  const fail = (worker: Worker) => worker.evaluate("setTimeout(() => { throw new Error('Broken'); })").catch(() => {});
  await Promise.all([page.waitForEvent("worker"), fail(page.workers()[0])]);
  const { dataFrames } = await costOf(page);
  await eventually(async () => expect((await costOf(page)).dataFrames).toBeGreaterThan(dataFrames));
  await untilBanner(page, /^DEMO$/);

  page.on("worker", fail);
  await Promise.all(page.workers().map(fail));
  await alarmsOf(page).getByText("This page cannot read the stream").waitFor();
  await untilBanner(page, /^STALE/);
  page.off("worker", fail);
  await untilBanner(page, /^DEMO$/);
  await page.evaluate('location.hash = "kiosk"');
  await eventually(async () => expect(await page.locator(".kiosk > .mode-banner").innerText()).toBe("DEMO"));
});
