import type { BrowserContextOptions, Page } from "playwright-core";
import { afterEach, expect, test } from "vitest";
import type { ShowDocument } from "#contract/api/editing-schemas.ts";
import { enterWorkspace, SCREENS } from "./console.ts";
import { eventually, LEDS, untilBanner, useVenue } from "./venue.ts";

const venue = useVenue();
/** Half the pixels each way, because they are drawn in software. */
const STATION = { viewport: { width: 1024, height: 700 }, deviceScaleFactor: 0.5 };

afterEach(async () => {
  await venue.stage.api.loadShow(null);
});

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const field = (page: Page, name: string) => page.getByLabel(name, { exact: true });
const row = (page: Page, name: string) => page.getByRole("option", { name: new RegExp(`^${name}\\b`) });

async function load(tracks: ShowDocument["tracks"]): Promise<string> {
  const { id } = await venue.stage.api.createShow({ name: "Rehearsal", tracks });
  await venue.stage.api.loadShow(id);
  return id;
}

async function openDesign(expected?: RegExp, options: BrowserContextOptions = STATION): Promise<Page> {
  const page = await venue.open(options, expected);
  await enterWorkspace(page, "Design");
  return page;
}

async function heightKeys(showId: string, droneId: number) {
  return (await venue.stage.api.getSection({ showId, track: 0, droneId })).curves.z ?? [];
}

async function heightOnStageCm(droneId: number): Promise<number> {
  return (await venue.stage.api.getDrone(droneId)).positionCm?.z ?? NaN;
}

/** A place in the plot, by its share of the width and the height. */
async function inPlot(page: Page, across: number, down: number): Promise<[number, number]> {
  const box = await page.getByRole("application").boundingBox();
  if (!box) throw new Error("The plot is not on show.");
  return [box.x + box.width * across, box.y + box.height * down];
}

async function drag(page: Page, from: [number, number], to: [number, number], isByFinger = false): Promise<void> {
  if (isByFinger) {
    const input = await page.context().newCDPSession(page);
    await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: from[0], y: from[1] }] });
    await input.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: to[0], y: to[1] }] });
    await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    return;
  }
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to);
  await page.mouse.up();
}

async function type(page: Page, name: string, text: string): Promise<void> {
  await field(page, name).fill(text);
  await field(page, name).press("Enter");
}

test("a designer makes a two-drone show with the mouse, plays it over live data and stops it", async () => {
  const { api } = venue.stage;
  const live = [1, 2, 3].map((id) => ({ id, at: [id, 0, 70], color: LEDS.green }));
  venue.sender.repeat(() => live);
  const page = await openDesign();
  await untilBanner(page, /^LIVE$/);
  await press(page, "New show");
  await page.getByText("No drones yet. Press Add section").waitFor();
  const showId = (await api.getTransport()).showId ?? "";

  for (const droneId of [1, 2]) {
    await press(page, "Add section");
    await row(page, `Drone ${droneId}`).waitFor();
    await page.getByText("This curve has no keys").waitFor();
    await page.mouse.dblclick(...(await inPlot(page, 0.1, 0.7)));
    await page.mouse.dblclick(...(await inPlot(page, 0.9, 0.3)));
    await eventually(async () => expect(await heightKeys(showId, droneId)).toHaveLength(2));
  }
  const [first, last] = await heightKeys(showId, 2);
  expect([Math.round(first.timeS), Math.round(last.timeS)]).toEqual([3, 27]);
  expect(last.value).toBeGreaterThan(first.value);
  await eventually(async () => expect(await heightOnStageCm(2)).toBeCloseTo(first.value, 0));

  // The stage follows before the button is let go, and one undo takes the whole drag back.
  const handle = await page.locator(".curve-plot .keys").boundingBox();
  if (!handle) throw new Error("No key is drawn.");
  await page.mouse.move(handle.x + 4, handle.y + handle.height - 4);
  await page.mouse.down();
  await page.mouse.move(handle.x + 30, handle.y + handle.height - 34, { steps: 4 });
  await eventually(async () => expect(await heightOnStageCm(2)).toBeGreaterThan(first.value + 200));
  await page.mouse.up();
  await press(page, "Undo");
  await eventually(async () => expect(await heightKeys(showId, 2)).toEqual([first, last]));

  await press(page, "Play");
  await untilBanner(page, /PLAYBACK/);
  await eventually(async () => expect(await heightOnStageCm(2)).toBeGreaterThan(first.value + 1));
  expect(await heightOnStageCm(1)).toBeLessThan(2000);
  expect(await heightOnStageCm(3)).toBe(7000);

  await press(page, "Stop");
  await untilBanner(page, /^LIVE$/);
  await eventually(async () => expect([await heightOnStageCm(1), await heightOnStageCm(2)]).toEqual([7000, 7000]));
  expect((await api.getShow(showId)).droneCount).toBe(2);
});

test("of two operators on one key, the later is told, sees the other's version, and can apply theirs again", async () => {
  const showId = await load([{ name: "Main", sections: [{ droneId: 7, curves: { z: [{ timeS: 5, value: 1000 }] } }] }]);
  const heightCm = async () => (await heightKeys(showId, 7))[0].value;
  const [slow, quick] = [await openDesign(/412/), await openDesign()];
  for (const page of [slow, quick]) {
    await row(page, "Drone 7").click();
    await page.getByRole("application").press("ArrowRight");
  }

  await field(slow, "Value").fill("30");
  await type(quick, "Time", "999999");
  await eventually(async () => expect(await field(quick, "Time").getAttribute("aria-invalid")).toBe("true"));
  await type(quick, "Value", "20");
  await eventually(async () => expect(await heightCm()).toBe(2000));
  await field(slow, "Value").press("Enter");
  await slow.getByText("Someone else changed this show first").waitFor();
  await slow.getByText("Not saved: set Up of drone 7 to 30 m at 5 s.").waitFor();
  await eventually(async () => expect(await field(slow, "Value").inputValue()).toBe("20"));
  expect(await heightCm()).toBe(2000);

  await press(slow, "Apply mine again");
  await eventually(async () => expect(await field(quick, "Value").inputValue()).toBe("30"));
  await quick.keyboard.press("Control+z");
  await quick.getByRole("dialog", { name: "Risk overwriting someone else's work?" }).waitFor();
  await press(quick, "Cancel");
  expect(await heightCm()).toBe(3000);
});

test.each(SCREENS)(
  "a designer lowers a hover of one drone and then of all, and undoes it, on %s",
  async (_, screen) => {
    const { api } = venue.stage;
    const hover = [0, 3000, 3000, 3000, 3000, 0].map((value, index) => ({
      ...{ timeS: index * 4, value, interpolation: "smooth" as const },
      ...{ inSlope: 0, outSlope: index === 1 ? 100 : 0 },
    }));
    const showId = await load([
      { name: "Main", sections: [1, 2, 3].map((droneId) => ({ droneId, curves: { z: hover } })) },
    ]);
    const untilHovers = (heightsCm: number[]) =>
      eventually(async () => {
        const keys = await Promise.all([1, 2, 3].map((droneId) => heightKeys(showId, droneId)));
        expect(keys.map((curve) => curve.map(({ value }) => value))).toEqual(
          heightsCm.map((cm) => [0, cm, cm, cm, cm, 0]),
        );
      });
    const page = await openDesign(/409|412/, screen);
    await row(page, "Drone 1").click();
    await page.locator(".curve-plot .keys").waitFor();
    await drag(page, await inPlot(page, 0.1, 0.02), await inPlot(page, 0.85, 0.5), screen.hasTouch);
    await page.getByText("4 keys selected").waitFor();
    await type(page, "Value by", "-0.3");
    await untilHovers([2970, 3000, 3000]);

    await press(page, "All drones");
    await type(page, "Time by", "4");
    await page.getByText("Drone 1: The keys at 16 s and 20 s would meet or cross.").waitFor();
    await page.getByRole("application").press("Shift+ArrowDown");
    await page.getByText("Changed 12 keys of 3 drones").waitFor();
    await untilHovers([2870, 2900, 2900]);

    // A new cue is nobody else's work, but a change to the same keys is.
    await page.keyboard.press("m");
    await page.getByRole("button", { name: "Cues · 1" }).waitFor();
    await press(page, "Undo");
    await untilHovers([2970, 3000, 3000]);
    await press(page, "Redo");
    await untilHovers([2870, 2900, 2900]);
    await page.locator(".show-editor[aria-busy=false]").waitFor();
    await api.editKeys(showId, { ids: "1", curves: ["z"], startS: 8, endS: 8, slopes: "automatic" });
    await page.getByRole("application").press("Escape");
    for (const _key of hover.slice(0, 3)) await page.getByRole("application").press("ArrowRight");
    await eventually(async () => expect(await field(page, "Slope out").getAttribute("placeholder")).toBe("auto 0"));
    await eventually(async () => expect(await field(page, "Slope out").inputValue()).toBe(""));
    await press(page, "Undo");
    await page
      .getByRole("dialog", { name: /^Risk overwriting/ })
      .getByRole("button", { name: "Undo" })
      .click();
    await untilHovers([2970, 3000, 3000]);

    await page.getByRole("application").press("ArrowLeft");
    await eventually(async () => expect(await field(page, "Value").inputValue()).toBe("29.7"));
    expect(await field(page, "Slope out").inputValue()).toBe("1");
    const handle = await page.locator(".curve-plot .handle circle").last().boundingBox();
    if (!handle) throw new Error("No slope is drawn.");
    await drag(page, [handle.x + 4, handle.y + 4], [handle.x + 4, handle.y + 34], screen.hasTouch);
    await eventually(async () => expect((await heightKeys(showId, 1))[1].outSlope).toBeLessThan(0));
    await press(page, "Flat");
    await eventually(async () => expect((await heightKeys(showId, 1))[1]).toMatchObject({ inSlope: 0, outSlope: 0 }));

    await page.getByRole("slider", { name: "Playhead" }).press("End");
    await page.getByRole("slider", { name: "Playhead" }).press("Shift+ArrowRight");
    await page.getByRole("slider", { name: "Playhead" }).and(page.locator("[aria-valuetext='0:22.10']")).waitFor();
    if (screen.hasTouch) await press(page, "Add key at playhead");
    else {
      await enterWorkspace(page, "Live");
      await page.keyboard.press("e");
    }
    await eventually(async () => expect(await field(page, "Time").inputValue()).toBe("22.1"));
    await eventually(async () => expect((await api.getShow(showId)).durationS).toBe(22.1));
  },
);

test("among 10,000 rows an operator goes to a drone, removes its track, and gets it back", async () => {
  const sections = Array.from({ length: 10_000 }, (_, droneId) => ({
    droneId,
    curves: { z: [{ timeS: 1, value: droneId }] },
  }));
  const showId = await load([{ name: "Main", sections }]);
  const page = await openDesign();
  await type(page, "Drone id", "9876");
  await row(page, "Drone 9876 1 key").waitFor();
  expect(await page.getByRole("listbox").getByRole("option").count()).toBeLessThan(30);

  await page.getByRole("listbox", { name: "Tracks and sections" }).press("Home");
  await type(page, "Track name", "<b>All</b>");
  await page.getByTitle("<b>All</b>").waitFor();
  await press(page, "Remove track");
  await page.getByRole("dialog").getByRole("button", { name: "Remove track" }).click();
  await page.getByText("No drones yet. Press Add section").waitFor();
  await press(page, "Undo");
  await page.getByText("10,000 sections").waitFor();
  expect(await heightKeys(showId, 9876)).toEqual([{ timeS: 1, value: 9876 }]);
});
