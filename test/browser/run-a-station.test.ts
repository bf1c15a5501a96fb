import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { HUES, photographStage } from "#kit/browser.ts";
import { useFolder } from "#kit/fixtures.ts";
import { labelsFrom, ltcAudio, quarterFrames, wavOf } from "#kit/timecode.ts";
import { until } from "#kit/until.ts";
import { FEW_SCREENS, openSettings } from "./console.ts";
import { dropFiles, eventually, LEDS, untilBanner, untilStill, useVenue } from "./venue.ts";

// Chromium's microphone plays this in a loop: a tone on channel 1, and LTC from 01:00:10:00 on channel 2.
const microphone = join(await useFolder(), "ltc.wav");
const ltc = ltcAudio(labelsFrom(3610 * 25, 125, 25), 44_100).map((sample) => sample / 4);
await writeFile(microphone, wavOf([ltc.map((_, at) => Math.sin(at / 16) / 4), ltc], 44_100));
const FAKE_MICROPHONE = [
  "--use-fake-device-for-media-stream",
  "--use-fake-ui-for-media-stream",
  `--use-file-for-fake-audio-capture=${microphone}`,
];

const venue = useVenue([], FAKE_MICROPHONE);
const RED = { id: 1, at: [0, -4, 10], color: LEDS.red };
const GREEN = { id: 2, at: [0, 4, 10], color: LEDS.green };

test("an operator enlarges the drones and hides unlit ones, and the station remembers", async () => {
  venue.sender.repeat(() => [RED, { ...GREEN, color: LEDS.dark }]);
  const page = await venue.open();
  const airframe = (r: number, g: number, b: number) => Math.hypot(r - 54, g - 59, b - 71) < 2;
  let redPixels = 0;
  await eventually(async () => {
    const find = await photographStage(page);
    redPixels = find(HUES.red).pixels;
    expect(redPixels).toBeGreaterThan(0);
    expect(find(airframe).pixels).toBeGreaterThan(100);
  });
  await page.keyboard.press(",");
  await page.getByLabel("Drone scale").fill("100");
  await page.getByLabel("Show unlit drones").uncheck();
  await page.reload();
  await eventually(async () => {
    const find = await photographStage(page);
    expect(find(HUES.red).pixels / redPixels).toBeCloseTo(4, 0);
    expect(find(airframe).pixels).toBeLessThan(30);
  });
});

test("an operator stops sync, refreshes the frozen picture, and starts again", async () => {
  venue.sender.repeat(() => [RED]);
  const page = await venue.open();
  await untilBanner(page, /^LIVE$/);
  await page.keyboard.press("y");
  await untilBanner(page, /^SYNC STOPPED [1-9]/);
  venue.sender.repeat(() => [{ ...RED, color: LEDS.blue }]);
  await eventually(async () => expect((await venue.stage.api.getDrone(1)).led.b).toBe(255));
  expect((await photographStage(page))(HUES.red).pixels).toBeGreaterThan(0);
  await page.keyboard.press("r");
  await eventually(async () => expect((await photographStage(page))(HUES.blue).pixels).toBeGreaterThan(0));
  await untilBanner(page, /^SYNC STOPPED/);
  await (await openSettings(page, "Advanced")).getByRole("button", { name: "Start sync" }).click();
  await untilBanner(page, /^LIVE$/);
});

test("a station whose page hangs is listed as behind, and catches up afterwards", async () => {
  venue.sender.repeat(() => [RED]);
  const page = await venue.open();
  await untilBanner(page, /^LIVE$/);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Debugger.enable");
  await devtools.send("Debugger.pause");
  const stations = async () => (await venue.stage.api.getStations()).stations;
  await until("its lag", async () => (await stations()).some(({ lagMs, dataRateHz }) => lagMs > 1000 && !dataRateHz));
  await devtools.detach();
  await untilBanner(page, /^LIVE$/);
  await until("its frames", async () => (await stations()).some(({ dataRateHz }) => dataRateHz > 0));
});

test("an operator finds a lost drone as a cross after a reload, inspects it, and clears it", async () => {
  venue.sender.repeat(() => [RED, GREEN]);
  const page = await venue.open({ viewport: { width: 1200, height: 500 } });
  await eventually(async () => expect((await photographStage(page))(HUES.green).pixels).toBeGreaterThan(0));
  venue.sender.repeat(() => [RED]);
  await page.getByText("1 lost").waitFor();
  await page.getByRole("region", { name: "At a glance" }).getByRole("button", { name: "Lost 1" }).waitFor();
  await page.reload();
  await untilBanner(page, /^LIVE$/);
  await page.keyboard.press("x");
  await untilStill(page);
  expect((await photographStage(page))(HUES.amber).pixels).toBe(0);
  await page.keyboard.press("x");
  await eventually(async () => {
    const { x, y, pixels } = (await photographStage(page))(HUES.amber);
    expect(pixels).toBeGreaterThan(0);
    await page.mouse.click(x, y);
  });
  await page.keyboard.press("l");
  await page.getByRole("row", { name: /^2 Lost/ }).waitFor();
  await eventually(async () => {
    expect(await page.getByRole("region", { name: "Inspector" }).innerText()).toMatch(/Drone 2\s+Lost.*4\.00 m/s);
    const find = await photographStage(page);
    expect(find(HUES.green).pixels).toBe(0);
    expect(find(HUES.amber).x).toBeGreaterThan(find(HUES.red).x);
  });

  const answer = async (name: string) => {
    await page.getByRole("dialog", { name: "Clear all drones?" }).getByRole("button", { name }).click();
    await eventually(async () => expect(await page.locator("dialog").count()).toBe(0));
  };
  await page.keyboard.press("Control+k");
  await page.getByRole("combobox", { name: "Search" }).fill("clear drones");
  await page.keyboard.press("Enter");
  await answer("Cancel");
  expect((await venue.stage.api.getDrones({ status: "lost" })).total).toBe(1);
  await page.getByRole("button", { name: "Clear drones" }).click();
  await answer("Clear drones");
  await page.getByText("This drone has been cleared").waitFor();
  await eventually(async () => expect((await photographStage(page))(HUES.amber).pixels).toBe(0));
});

test("an operator on a Chinese tablet taps a drone, reads a refusal and the keys, and switches to English", async () => {
  venue.sender.repeat(() => [RED]);
  const page = await venue.open({ locale: "zh-CN", hasTouch: true }, /status of 400/);
  await untilBanner(page, /^实时$/);
  await eventually(async () => {
    const { x, y } = (await photographStage(page))(HUES.red);
    await page.touchscreen.tap(x + 10, y + 5);
    expect(await page.getByRole("heading", { name: "无人机 1" }).count()).toBe(1);
  });
  await dropFiles(page, { "Drone 1.csv": "time,x,y,z\n0,0,0,0\n1,0,high,0\n" });
  await page.getByText('未作任何更改。Drone 1.csv 第 3 行："y" 列的单元格为 "high"。请提供').waitFor();
  await page.keyboard.press("?");
  await page.getByText("隐藏或显示所有面板").waitFor();
  await page.getByRole("tab", { name: "本工作站" }).tap();
  await page.getByRole("button", { name: "English" }).tap();
  await untilBanner(page, /^LIVE$/);
  expect(await page.locator("html").getAttribute("lang")).toBe("en");
});

test("an operator scrolls, sorts and searches a fleet of 65,536", async () => {
  const fleet = Array.from({ length: 65_536 }, (_, id) => ({
    id,
    at: [id >> 8, id & 255, id === 40_000 ? 99 : 1],
    color: LEDS.dark,
  }));
  // Sent once, or again if packets were dropped: a drone keeps its row and its height when it is lost.
  await until("the whole fleet", async () => {
    await venue.sender.frame(fleet);
    const { connectedDrones, lostDrones } = await venue.stage.api.getStats();
    return connectedDrones + lostDrones === fleet.length;
  });
  // Never drawn, not even as stale or lost, so that software rendering leaves the processor to the table.
  const value = JSON.stringify({ version: 1, showUnlit: false, showLost: false, hideAfterS: 1 });
  const origins = [{ origin: new URL(venue.stage.url).origin, localStorage: [{ name: "swarmstage.station", value }] }];
  const page = await venue.open({ storageState: { cookies: [], origins } });
  // Keys do nothing until the console has its session, which is after the page has loaded.
  await page.getByRole("status").waitFor();
  await page.getByText("of 65,536 connected").waitFor();
  await page.keyboard.press("l");
  await page.getByText("65,536 in all").waitFor();
  const ids = () => page.locator("[role=gridcell]:first-child").allInnerTexts();
  expect((await ids()).length).toBeLessThan(40);

  await page.getByRole("rowgroup").hover();
  await page.mouse.wheel(0, 5_000_000);
  await eventually(async () => expect((await ids()).at(-1)).toBe("65535"));
  await page.getByRole("button", { name: "Height" }).click();
  await page.getByRole("button", { name: "Height" }).click();
  await page.getByRole("grid").press("Home");
  await eventually(async () => expect((await ids())[0]).toBe("40000"));
  await page.keyboard.press("/");
  await page.getByRole("searchbox").fill("7, 65533-65535");
  await eventually(async () => expect(await ids()).toEqual(["7", "65533", "65534", "65535"]));
  await page.getByRole("searchbox").fill("<b>7");
  await page.getByText("“<b>7” is no id, range, status, health, name or owner").waitFor();
});

test.each(FEW_SCREENS)(
  "an operator on %s runs the show from LTC, and then parks it from a MIDI port",
  async (_, screen) => {
    const { api } = venue.stage;
    const z = [0, 600].map((timeS) => ({ timeS, value: 500 }));
    const { id } = await api.createShow({ name: "Hover", tracks: [{ sections: [{ droneId: 9, curves: { z } }] }] });
    await api.loadShow(id);
    onTestFinished(async () => {
      await api.loadShow(null);
      await api.deleteShow(id);
    });
    const lastHeard = async () => (await api.getShowControl()).timecode.status.last;
    // A reading that is on its way when the feed stops is refused.
    const page = await venue.open(screen, /status of 409/);
    const settings = await openSettings(page, "Show control");
    const input = settings.getByLabel("Input", { exact: true });
    const feeds = settings.getByLabel("Feed it to the show clock");
    await input.selectOption("ltc");
    await settings.getByText("there is on channel 2").waitFor();
    await settings.getByLabel("Channel").selectOption({ label: "2" });
    await settings.getByLabel("The show follows timecode").click();
    await feeds.click();
    const sign = page.getByRole("button", { name: "This station feeds timecode" });
    await sign.waitFor();

    await page.getByRole("button", { name: "Settings", exact: true }).click();
    await settings.waitFor({ state: "hidden" });
    await eventually(async () => {
      const transport = await api.getTransport();
      expect(transport).toMatchObject({ state: "playing", following: { status: "locked" } });
      expect(transport.timeS).toBeGreaterThan(10);
    });
    expect(await lastHeard()).toMatchObject({ input: "ltc", rate: 25, sender: expect.stringMatching(/^Console /) });

    await page.evaluate(`{
    const nothing = async () => {};
    window.port = Object.assign(new EventTarget(), { id: "1", name: "Desk", state: "connected", open: nothing, close: nothing });
    navigator.requestMIDIAccess = async () => ({ inputs: new Map([["1", port]]) });
  }`);
    const sendMidi = (messages: number[][]) =>
      page.evaluate(`for (const data of ${JSON.stringify(messages)})
      port.dispatchEvent(new MIDIMessageEvent("midimessage", { data: Uint8Array.from(data) }))`);
    await sign.click();
    await feeds.click();
    await input.selectOption("mtc");
    await settings.getByText("No MIDI timecode").waitFor();
    await feeds.click();
    await eventually(async () => {
      await sendMidi(labelsFrom(3630 * 30, 2, 30, 2).flatMap(quarterFrames));
      expect(await lastHeard()).toMatchObject({ input: "mtc", rate: 30 });
    });
    await eventually(async () => {
      await sendMidi([[0xf0, 0x7f, 0x7f, 1, 1, 0x61, 1, 30, 0, 0xf7]]);
      expect(await api.getTransport()).toMatchObject({ state: "paused", timeS: 90 });
    });
  },
);
