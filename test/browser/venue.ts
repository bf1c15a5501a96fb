import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";
import { launchBrowser, type OpenConsole, openConsole } from "#kit/browser.ts";
import { Sender } from "#kit/sender.ts";
import { startStage, type TestStage } from "#kit/stage.ts";
import { until } from "#kit/until.ts";

export const LEDS = { red: [255, 0, 0, 255], green: [0, 255, 0, 255], blue: [0, 0, 255, 255], dark: [255, 0, 0, 0] };

/** One system and one browser for a file, an empty stage for each test, and no complaint from any page. */
export function useVenue(flags: string[] = [], browserFlags: string[] = []) {
  let browser: Browser;
  const consoles: (OpenConsole & { expected: RegExp | undefined })[] = [];
  const venue = {
    stage: undefined as unknown as TestStage,
    sender: undefined as unknown as Sender,
    /** Chromium complains of every refused request, so a test that provokes one names it as `expected`. */
    async open(options?: BrowserContextOptions, expected?: RegExp, path = ""): Promise<Page> {
      const opened = await openConsole(browser, venue.stage.url + path, options);
      consoles.push({ ...opened, expected });
      return opened.page;
    },
  };
  beforeAll(async () => {
    venue.stage = await startStage({ flags });
    venue.sender = await Sender.open(venue.stage.udpPort);
    browser = await launchBrowser(browserFlags);
  });
  beforeEach(async () => {
    await until("an empty stage", async () => (await venue.stage.api.clearDrones()).cleared === 0);
  });
  afterEach(async () => {
    venue.sender.pause();
    const complaints = consoles.flatMap(({ complaints, expected }) =>
      complaints.filter((complaint) => !expected?.test(complaint)),
    );
    await Promise.all(consoles.splice(0).map(({ page }) => page.close()));
    expect(complaints).toEqual([]);
  });
  afterAll(async () => {
    venue.sender?.close();
    await Promise.all([browser?.close(), venue.stage?.stop()]);
  });
  return venue;
}

/** Repeats assertions until they hold. */
export function eventually(assertions: () => Promise<void>): Promise<unknown> {
  return until("the page", () => assertions().then(() => true));
}

export function untilBanner(page: Page, pattern: RegExp): Promise<unknown> {
  return eventually(async () => expect((await page.getByRole("status").innerText()).trim()).toMatch(pattern));
}

export function costOf(page: Page): Promise<{ renderedFrames: number; dataFrames: number; drawCalls: number }> {
  return page.evaluate("swarmstage.cost()");
}

/** Waits until the page has taken in some more frames and drawn none, so the camera and the drones are at rest. */
export function untilStill(page: Page): Promise<unknown> {
  return until("a still picture", async () => {
    const before = await costOf(page);
    await until("more frames", async () => (await costOf(page)).dataFrames > before.dataFrames + 10);
    await page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
    return (await costOf(page)).renderedFrames === before.renderedFrames;
  });
}

export function dropFiles(page: Page, files: Record<string, string>) {
  return page.evaluate(`{
    const dataTransfer = new DataTransfer();
    for (const [name, text] of ${JSON.stringify(Object.entries(files))}) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }`);
}
