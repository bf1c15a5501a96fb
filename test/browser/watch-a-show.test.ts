import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { HUES, type Hue, photographStage } from "#kit/browser.ts";
import { until } from "#kit/until.ts";
import { SCREENS, stageBox } from "./console.ts";
import { costOf, eventually, LEDS, untilBanner, untilStill, useVenue } from "./venue.ts";

const venue = useVenue();
/** Red to the west, green to the east, and blue above and north of them. */
const TRIO = [
  { id: 1, at: [0, -6, 10], color: LEDS.red },
  { id: 2, at: [0, 6, 10], color: LEDS.green },
  { id: 300, at: [6, 0, 16], color: LEDS.blue },
];

async function findTrio(page: Page) {
  const find = await photographStage(page);
  return { red: find(HUES.red), green: find(HUES.green), blue: find(HUES.blue) };
}

test("an operator is told where to send, then sees each colour in its place from every side", async () => {
  const page = await venue.open({ viewport: { width: 960, height: 600 } });
  await page.getByText(`UDP port ${venue.stage.udpPort}`).waitFor();
  venue.sender.repeat(() => TRIO);
  await untilBanner(page, /^LIVE$/);

  await page.getByRole("button", { name: "Front" }).click();
  await eventually(async () => {
    const { red, green, blue } = await findTrio(page);
    // Facing north from the middle: east is to the right, and the picture is symmetric about the centre.
    expect(green.x - red.x).toBeGreaterThan(200);
    const { middleX } = await stageBox(page);
    const offsPx = [red.x + green.x - 2 * middleX, blue.x - middleX, red.y - green.y];
    expect(Math.max(...offsPx.map(Math.abs))).toBeLessThan(2);
    expect(red.y - blue.y).toBeGreaterThan(100);
  });
  await page.keyboard.press("2");
  await eventually(async () => {
    const { red, green, blue } = await findTrio(page);
    expect(green.x - red.x).toBeGreaterThan(200);
    // From above, blue is the nearest, so it is the largest. North is up.
    expect(blue.pixels).toBeGreaterThan(red.pixels * 1.5);
    expect(red.y - blue.y).toBeGreaterThan(100);
  });
  await page.keyboard.press("4");
  await eventually(async () => {
    const { red, green, blue } = await findTrio(page);
    // From the east, north is to the right and green is the nearest.
    expect(blue.x - green.x).toBeGreaterThan(100);
    expect(green.pixels).toBeGreaterThan(red.pixels * 2);
  });
});

test("LED levels are linear: 255, 55, 0 is orange and 13 is a 25% grey, on stage and in the panels", async () => {
  venue.sender.repeat(() => [
    { id: 1, at: [0, -2, 10], color: [255, 55, 0, 255] },
    { id: 2, at: [0, 2, 10], color: [255, 255, 255, 13] },
  ]);
  const page = await venue.open();
  await untilStill(page);
  const find = await photographStage(page);
  // A light only brightens a pixel, so the night sky's blue stays in it.
  const orange = find((r, g, b) => r === 255 && Math.abs(g - 128) <= 1 && b < 70);
  expect(orange.pixels).toBeGreaterThan(0);
  expect(find((r, g, b) => [r, g, b].every((byte) => Math.abs(byte - 64) <= 1)).pixels).toBeGreaterThan(10);

  await page.mouse.click(orange.x, orange.y);
  const swatch = page.getByRole("region", { name: "Inspector" }).locator(".swatch");
  expect(await swatch.getAttribute("style")).toContain("rgb(255, 128, 0)");
});

test("an operator clicks a drone that has flown two kilometres, and reads where it is", async () => {
  venue.sender.repeat(() => TRIO);
  const page = await venue.open();
  await untilBanner(page, /^LIVE$/);
  venue.sender.repeat(() =>
    TRIO.map(({ at, ...drone }) => ({ ...drone, at: [at[0] + 2000, at[1] - 500, at[2] + 90] })),
  );
  await eventually(async () => expect((await venue.stage.api.getDrone(2)).positionCm?.x).toBe(200_000));
  await untilStill(page);
  const { green } = await findTrio(page);
  await page.mouse.click(green.x, green.y);
  const inspector = page.getByRole("region", { name: "Inspector" });
  await eventually(async () =>
    expect(await inspector.innerText()).toMatch(/Drone 2\b.*2000\.00 m.*−494\.00 m.*100\.00 m.*0, 255, 0/s),
  );
});

test("an operator takes the camera by mouse and keyboard, and Fit gives it back", async () => {
  venue.sender.repeat(() => TRIO);
  const page = await venue.open();
  await untilBanner(page, /^LIVE$/);
  // A drag would stop the camera wherever it was on its way in.
  await eventually(async () => {
    const { red, green } = await findTrio(page);
    expect(green.x - red.x).toBeGreaterThan(150);
  });
  await untilStill(page);
  // A drag as long as the stage is high goes once round.
  const { x, middleY, height } = await stageBox(page);
  await page.mouse.move(x + 50, middleY);
  await page.mouse.down();
  await page.mouse.move(x + 50 + height / 2, middleY);
  await page.mouse.up();
  await eventually(async () => {
    const { red, green } = await findTrio(page);
    expect(red.x - green.x).toBeGreaterThan(150);
  });
  expect(await page.getByRole("toolbar", { name: "Camera" }).getByRole("button", { pressed: true }).count()).toBe(0);
  for (let press = 0; press < 25; press++) await page.keyboard.press("d");
  await eventually(async () => expect((await findTrio(page)).blue.pixels).toBe(0));
  await page.keyboard.press("f");
  await eventually(async () => expect((await findTrio(page)).blue.pixels).toBeGreaterThan(0));
});

test.each(SCREENS)(
  "on %s, an operator sees a swarm clear of the bars, finds its stray, and taps a drone",
  async (_, screen) => {
    const column = Array.from({ length: 16 }, (_, id) => ({ id, at: [0, 0, 5 + 4 * id], color: [40, 40, 40, 255] }));
    [column[0].color, column[15].color] = [LEDS.green, LEDS.red];
    venue.sender.repeat(() => [...column, { id: 77, at: [-2000, 0, 20], color: LEDS.blue }]);
    const page = await venue.open(screen);
    const untilDrone = (hue: Hue, isRight: (x: number, y: number) => Promise<boolean>) =>
      until("the drone in its place", async () => {
        const { x, y } = (await photographStage(page))(hue);
        const scale = screen.deviceScaleFactor ?? 1;
        return (await isRight(x / scale, y / scale)) && { x: x / scale, y: y / scale };
      });
    const note = page.getByText("Drone 77 is 2.0 km from the rest");
    await page.getByRole("img", { name: "The way to drone 77" }).waitFor();
    const dock = page.locator(".dock[data-dock=right]");
    while ((await dock.count()) > 0) await dock.getByRole("button", { name: "Close" }).first().dispatchEvent("click");
    await page.keyboard.press("3");
    const isJustBeside = (gapPx: number) => gapPx > 8 && gapPx < 50;
    const [top, bar] = await Promise.all([
      note.boundingBox(),
      page.getByRole("toolbar", { name: "Camera" }).boundingBox(),
    ]);
    await untilDrone(HUES.red, async (_, y) => !!top && isJustBeside(y - top.y - top.height));
    await untilDrone(HUES.green, async (_, y) => !!bar && isJustBeside(bar.y - y));

    // To where the Inspector will open.
    const wide = await stageBox(page);
    await page.mouse.move(wide.middleX, wide.middleY);
    await page.mouse.down({ button: "right" });
    await page.mouse.move(wide.x + wide.width - 60, wide.middleY);
    await page.mouse.up({ button: "right" });
    await untilStill(page);
    const red = await untilDrone(HUES.red, async (x) => x > wide.x + wide.width - 150);
    await page.evaluate("clicked = []; addEventListener('click', ({ target }) => clicked.push(target.tagName), true)");
    await (screen.hasTouch ? page.touchscreen.tap(red.x, red.y) : page.mouse.click(red.x, red.y));
    await page.getByRole("region", { name: "Inspector" }).getByText("Drone 15").waitFor();
    const narrow = await stageBox(page);
    await untilDrone(HUES.red, async (x) => x < narrow.x + narrow.width - 8);
    expect(await page.evaluate("clicked.filter((name) => name !== 'CANVAS')")).toEqual([]);

    await note.getByRole("button", { name: "Show" }).click();
    await untilDrone(HUES.blue, async (x) => Math.abs(x - narrow.middleX) < 20);
  },
);

test("a dense formation keeps its colour, in one draw call beside the sky's two", async () => {
  // Or the whole wall would be marked as too close.
  await venue.stage.api.patchLiveLimits({ minDistanceM: 0.5 });
  const wall = Array.from({ length: 1600 }, (_, id) => ({
    id,
    at: [0, id % 40, 10 + Math.floor(id / 40)],
    color: [255, 5, 5, 255],
  }));
  // Enough to be framed with the wall, which is then small on the screen.
  const others = wall.slice(0, 40).map(({ id }) => ({ id: 2000 + id, at: [0, 300, 10 + id], color: LEDS.blue }));
  venue.sender.repeat(() => [...wall, ...others], { rateHz: 10 });
  const page = await venue.open();
  await eventually(async () => {
    const find = await photographStage(page);
    expect(find(HUES.red).pixels).toBeGreaterThan(1000);
    expect(find(HUES.white).pixels).toBe(0);
    expect(find(HUES.blue).pixels).toBeGreaterThan(0);
  });
  expect((await costOf(page)).drawCalls).toBe(3);
});

test("an operator sees STALE when the sender stops, even with the panels hidden", async () => {
  venue.sender.repeat(() => TRIO);
  const page = await venue.open();
  await untilBanner(page, /^LIVE$/);
  await page.keyboard.press("h");
  await page.getByRole("toolbar", { name: "Camera" }).waitFor({ state: "detached" });
  venue.sender.pause();
  await untilBanner(page, /^STALE \d[\d.]* s$/);
  venue.sender.repeat(() => TRIO);
  await untilBanner(page, /^LIVE$/);
});

test("a drone that sends colour but no position is ringed on stage and named in the table", async () => {
  await venue.sender.frame(TRIO);
  venue.sender.repeat(() => [TRIO[0], { id: 2, color: LEDS.green }, TRIO[2]]);
  const page = await venue.open();
  await eventually(async () => {
    const find = await photographStage(page);
    const [ring, green] = [find(HUES.amber), find(HUES.green)];
    expect(Math.hypot(ring.x - green.x, ring.y - green.y)).toBeLessThan(3);
  });
  await page.keyboard.press("l");
  await page.getByRole("row", { name: /^2 Stale/ }).waitFor();
  await page.keyboard.press("p");
  await page.getByRole("region", { name: "Problems" }).getByText("no position for over 2 s").waitFor();
});

test("a hidden tab takes no frames, and returns to the present", async () => {
  venue.sender.repeat(() => [TRIO[0]]);
  const page = await venue.open();
  const witness = await venue.open();
  await untilBanner(page, /^LIVE$/);
  // Headless Chromium never hides a tab, so the page is told what a browser would tell it.
  const setHidden = (hidden: boolean) =>
    page.evaluate(`Object.defineProperty(document, "hidden", { value: ${hidden}, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"))`);
  const letFramesPass = async () => {
    const { dataFrames } = await costOf(witness);
    await eventually(async () => expect((await costOf(witness)).dataFrames).toBeGreaterThan(dataFrames + 15));
  };
  await setHidden(true);
  await letFramesPass();
  const { dataFrames } = await costOf(page);
  venue.sender.repeat(() => [{ ...TRIO[0], color: LEDS.green }]);
  await letFramesPass();
  expect((await costOf(page)).dataFrames).toBe(dataFrames);
  await setHidden(false);
  await eventually(async () => expect((await findTrio(page)).green.pixels).toBeGreaterThan(0));
  await untilBanner(page, /^LIVE$/);
});
