import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { PNG } from "pngjs";
import { until } from "./until.ts";

const CHROMIUM_NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome.exe"];

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = CHROMIUM_NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  const path = process.env.SWARMSTAGE_CHROMIUM || onPath;
  if (!path) throw new Error("Chromium is not on the PATH. Install it, or set SWARMSTAGE_CHROMIUM to its full path.");
  return path;
}

/**
 * Every window would load the address bar's pop-ups, which cost as much as the console. Chromium takes only one such
 * list, so this repeats those of Playwright's that keep it off the network and its screenshots fresh.
 */
const UNWANTED_FEATURES = [
  ...["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "PreloadTopChromeWebUI"],
  ...["AimEnabled", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PreconnectToSearch"],
  ...["DestroyProfileOnBrowserClose", "HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "PaintHolding"],
];

/** WebGL is always drawn in software, so that pixels are the same on every machine. */
export function launchBrowser(flags: readonly string[] = []): Promise<Browser> {
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-compositing", ...flags];
  return chromium.launch({
    executablePath: findChromium(),
    args: [`--disable-features=${UNWANTED_FEATURES}`, ...args],
  });
}

/**
 * Gives the page a slow screen. A picture drawn in software costs about 20 ms of CPU time, so at 60 Hz one gliding
 * camera would starve the services and every other test.
 */
const SLOW_SCREEN = `{
  const FRAME_GAP_MS = 80;
  const onRealFrame = requestAnimationFrame;
  const waiting = new Map();
  let lastId = 0;
  let isDue = true;
  let isAsked = false;
  const ask = () => {
    if (!isDue || isAsked || waiting.size === 0) return;
    isAsked = true;
    onRealFrame((nowMs) => {
      isDue = isAsked = false;
      setTimeout(() => ((isDue = true), ask()), FRAME_GAP_MS);
      for (const id of [...waiting.keys()]) {
        const callback = waiting.get(id);
        waiting.delete(id);
        try { callback?.(nowMs); } catch (error) { reportError(error); }
      }
    });
  };
  window.requestAnimationFrame = (callback) => (waiting.set(++lastId, callback), ask(), lastId);
  window.cancelAnimationFrame = (id) => void waiting.delete(id);
}`;

export interface OpenConsole {
  page: Page;
  /** Console errors, uncaught exceptions, and requests to anywhere but the gateway. */
  complaints: string[];
}

/** Opens the console as a new station, with storage of its own. */
export async function openConsole(
  browser: Browser,
  url: string,
  options: BrowserContextOptions = {},
): Promise<OpenConsole> {
  const page = await browser.newPage({ viewport: { width: 800, height: 500 }, locale: "en-US", ...options });
  const complaints: string[] = [];
  const checkAddress = (address: string): void => {
    // A blob has no host of its own, but its origin names the page that made it.
    const { host } = new URL(address.replace(/^blob:/, ""));
    if (host !== new URL(url).host) complaints.push(`A request went to ${address}`);
  };
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(String(error)));
  page.on("request", (request) => checkAddress(request.url()));
  page.on("websocket", (socket) => checkAddress(socket.url()));
  await page.addInitScript(SLOW_SCREEN);
  await page.goto(url);
  await untilEntered(page);
  return { page, complaints };
}

/** A page has loaded before the gateway has let it in, and a key that is pressed meanwhile is lost. */
export function untilEntered(page: Page): Promise<unknown> {
  return until("the console", () => page.evaluate('Boolean(window.swarmstage ?? document.querySelector(".sign-in"))'));
}

export type Hue = (red: number, green: number, blue: number) => boolean;

export const HUES = {
  red: (r, g, b) => r > 150 && g < 60 && b < 70,
  green: (r, g, b) => g > 150 && r < 60 && b < 70,
  blue: (r, g, b) => b > 150 && r < 60 && g < 60,
  amber: (r, g, b) => r > 170 && g > 120 && g < 195 && b < 75,
  white: (r, g, b) => r > 230 && g > 230 && b > 230,
} satisfies Record<string, Hue>;

/** The pixels of one hue: how many, and their centre (NaN if there are none). */
export interface Patch {
  pixels: number;
  x: number;
  y: number;
}

/** A screenshot of the stage alone, with whatever lies over it left out. */
export async function photographStage(page: Page): Promise<(hue: Hue) => Patch> {
  const setOpacity = (opacity: string): Promise<void> =>
    page.locator(".console").evaluate((element, value) => element.style.setProperty("opacity", value), opacity);
  await setOpacity("0");
  await page.evaluate("new Promise((done) => requestAnimationFrame(done))");
  const png = await page.screenshot({ caret: "initial" });
  await setOpacity("1");
  return patchesOf(png);
}

export function patchesOf(png: Buffer): (hue: Hue) => Patch {
  const { data, width } = PNG.sync.read(png);
  return (hue) => {
    const sum = { pixels: 0, x: 0, y: 0 };
    for (let pixel = 0; pixel < data.length / 4; pixel++) {
      if (!hue(data[pixel * 4], data[pixel * 4 + 1], data[pixel * 4 + 2])) continue;
      sum.pixels++;
      sum.x += (pixel % width) + 0.5;
      sum.y += Math.floor(pixel / width) + 0.5;
    }
    return { pixels: sum.pixels, x: sum.x / sum.pixels, y: sum.y / sum.pixels };
  };
}
