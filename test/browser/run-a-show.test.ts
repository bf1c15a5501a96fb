import type { Locator, Page } from "playwright-core";
import { afterEach, expect, onTestFinished, test } from "vitest";
import { photographStage } from "#kit/browser.ts";
import { globalPosition, heartbeat } from "#kit/mavlink.ts";
import { enterWorkspace, FEW_SCREENS, openPanel, openSettings, SCREENS } from "./console.ts";
import { eventually, LEDS, untilBanner, useVenue } from "./venue.ts";

const venue = useVenue(["--flight-recorder", "off"]);
const REFUSED = /status of 4\d\d/;

afterEach(async () => {
  const { api } = venue.stage;
  await api.loadShow(null);
  for (const { id } of (await api.getBindings()).bindings) await api.unbind(id);
  for (const { id } of (await api.getShows()).shows) await api.deleteShow(id);
});

/** The drones climb for 100 s. */
function climb(name: string, droneIds: number[]) {
  const z = [
    { timeS: 0, value: 500 },
    { timeS: 100, value: 1500 },
  ];
  return { name, tracks: [{ name: "Climb", sections: droneIds.map((droneId) => ({ droneId, curves: { z } })) }] };
}

async function loadClimb(droneIds: number[]): Promise<string> {
  const { id } = await venue.stage.api.createShow(climb("Climb", droneIds));
  await venue.stage.api.loadShow(id);
  return id;
}

const press = (part: Page | Locator, name: string) => part.getByRole("button", { name, exact: true }).click();
const timerOf = (page: Page) => page.getByRole("region", { name: "Timeline" }).getByRole("timer");
const untilTransport = (expected: object) =>
  eventually(async () => expect(await venue.stage.api.getTransport()).toMatchObject(expected));

async function runFromPalette(page: Page, query: string) {
  await page.keyboard.press("Control+k");
  await page.getByRole("dialog").getByRole("combobox").fill(query);
  await page.getByRole("dialog").getByRole("option").filter({ hasText: query }).first().click();
  await page.locator(".palette").waitFor({ state: "detached" });
}

async function dragAcross(page: Page, lane: Locator, fromShare: number, toShare: number) {
  const { x, y, width, height } = (await lane.boundingBox()) ?? expect.unreachable();
  await page.mouse.move(x + width * fromShare, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width * toShare, y + height / 2, { steps: 3 });
  await page.mouse.up();
}

test.each(FEW_SCREENS)("an operator opens a show, plays it over live data and stops it on %s", async (_, screen) => {
  venue.sender.repeat(() => [11, 12].map((id) => ({ id, at: [0, id, 5], color: LEDS.green })), { rateHz: 10 });
  const page = await venue.open(screen, REFUSED);
  await enterWorkspace(page, "Design");
  await page.getByRole("region", { name: "Shows" }).getByText("No shows yet.").waitFor();
  const open = (text: string) =>
    page
      .locator("[type=file][multiple]")
      .setInputFiles({ name: "a.json", mimeType: "application/json", buffer: Buffer.from(text) });
  await open("{ not a show");
  await page.getByRole("alert").getByText("Nothing was changed.").waitFor();
  await open(JSON.stringify(climb("<b>Finale</b>", [11])));
  await page.getByText("Curves · 1 drone · 1:40").waitFor();
  await page.getByRole("region", { name: "Timeline" }).getByText("<b>Finale</b>").waitFor();

  await untilBanner(page, /^LIVE \+ PLAYBACK$/);
  await eventually(async () => expect(await timerOf(page).innerText()).not.toBe("0:00.00"));
  await enterWorkspace(page, "Live");
  await openPanel(page, "Fleet");
  await page.getByRole("searchbox", { name: "Search the fleet" }).fill("sequencer");
  await page.getByText("1 of 2").waitFor();
  expect(await page.locator("#drone-11").innerText()).toContain("<b>Finale</b>");
  await press(page, "Stop");
  await untilBanner(page, /^LIVE$/);
  await page.getByRole("button", { name: "Play", exact: true }).waitFor();
  // Space plays, although Stop was clicked last.
  await page.keyboard.press("Space");
  await untilTransport({ state: "playing" });
});

test("a designer scrubs, loops a range and sets cues, and is told when a colleague was quicker", async () => {
  const id = await loadClimb([11]);
  const page = await venue.open({}, REFUSED);
  await enterWorkspace(page, "Review");
  // The ruler spans 105 s.
  await dragAcross(page, page.getByRole("slider", { name: "Playhead" }), 0.1, 0.4);
  await untilTransport({ state: "paused", timeS: expect.closeTo(42, 0) });
  await untilBanner(page, /^PLAYBACK$/);
  await dragAcross(page, page.locator(".loop-lane"), 0.6, 0.2);
  await untilTransport({ loop: { startS: expect.closeTo(21, 0), endS: expect.closeTo(63, 0) } });
  await page.getByLabel("Playback rate").selectOption("8");
  await untilTransport({ rate: 8 });

  await page.getByRole("button", { name: "Add a cue at the playhead" }).dblclick();
  await page.getByRole("button", { name: "Cues · 1" }).waitFor();
  const leftOf = async (part: Locator) => (await part.boundingBox())?.x ?? NaN;
  const cueX = await leftOf(page.getByRole("button", { name: "Cue 1", exact: true }));
  expect(cueX).toBeCloseTo(await leftOf(page.locator(".playhead div")), -1);
  await page.keyboard.press("<");
  await untilTransport({ timeS: 0 });
  await page.keyboard.press("]");
  await timerOf(page).getByText("0:00.03").waitFor();
  // Unlike a cue, a step counts each click.
  await page.getByRole("button", { name: "One frame forward" }).dblclick();
  await timerOf(page).getByText("0:00.10").waitFor();
  await runFromPalette(page, "Cue 1");
  await untilTransport({ timeS: expect.closeTo(42, 0) });
  await runFromPalette(page, "Previous cue");
  await untilTransport({ timeS: 0 });
  await press(page, "Cue 1");
  await untilTransport({ timeS: expect.closeTo(42, 0) });

  await press(page, "Cues · 1");
  await press(page, "Rename “Cue 1”");
  await page.getByRole("dialog").getByLabel("Name", { exact: true }).fill("Bloom");
  await venue.stage.api.patchShow(id, {
    cues: [...(await venue.stage.api.getShow(id)).cues, { timeS: 90, name: "Theirs" }],
  });
  await page.getByRole("dialog").getByText("Theirs").waitFor();
  await press(page, "Save");
  await page.getByText("Someone else changed this show first").waitFor();
  await press(page, "Save");
  await press(page, "Delete “Bloom”");
  await press(page, "Delete");
  await eventually(async () =>
    expect((await venue.stage.api.getShow(id)).cues).toEqual([{ timeS: 90, name: "Theirs" }]),
  );
});

test("an operator sees an aircraft that reports under a binding, and is asked before a show hides it", async () => {
  await loadClimb([1]);
  await venue.stage.api.pause();
  const page = await venue.open({}, REFUSED);
  await untilBanner(page, /^PLAYBACK$/);
  await page.locator(".readings").getByText("Paused").waitFor();
  expect((await photographStage(page))(isMarkRed).pixels).toBe(0);
  const place = { system: 1, latitude: 39.9, longitude: 116.4, altitudeM: 50 };
  const timer = setInterval(() => void venue.sender.raw(Buffer.concat([heartbeat(place), globalPosition(place)])), 200);
  onTestFinished(() => clearInterval(timer));
  await openSettings(page, "Bindings");
  await page.getByText("These real aircraft report under a driven id").waitFor();
  await eventually(async () => expect((await photographStage(page))(isMarkRed).pixels).toBeGreaterThan(30));
  await press(page, "Release");
  await untilTransport({ state: "stopped" });

  await press(page, "Play");
  await press(page.getByRole("dialog", { name: "Hide real aircraft?" }), "Cancel");
  await page.getByLabel("Drone ids").fill("1, x");
  await press(page, "Bind");
  await page.getByText("Write ids from 0 to 65535").waitFor();
  await untilTransport({ state: "stopped" });
  await press(page, "Play");
  await press(page, "Hide them");
  await page.getByText("may hide real aircraft").waitFor();
  await untilTransport({ state: "playing" });
});

function isMarkRed(red: number, green: number, blue: number): boolean {
  return red > 200 && green < 100 && blue < 100;
}

test("an operator records the live swarm with one button, replays and bakes the recording, and deletes it", async () => {
  const { api } = venue.stage;
  venue.sender.repeat((frame) => [{ id: 11, at: [0, frame / 30, 5], color: LEDS.green }]);
  // The panels may be asking about the recording just as it is deleted.
  const page = await venue.open(SCREENS[1][1], /status of 404/);
  await enterWorkspace(page, "Review");
  const panel = page.getByRole("region", { name: "Recordings" });
  await panel.getByText("No recordings yet.").waitFor();
  await untilBanner(page, /^LIVE$/);
  await press(page, "Record");
  await page.getByText(/REC 0:0[1-9] · \d+ kB/).waitFor();
  // A double click whose second half comes after the first has taken effect.
  const record = page.getByRole("button", { name: "Record", exact: true });
  await record.click({ trial: true });
  const { x, y, width, height } = (await record.boundingBox()) ?? expect.unreachable();
  await page.mouse.move(x + width - 10, y + height / 2);
  await clickAs(page, 1);
  const recording = panel.getByRole("listitem").filter({ hasText: /Added \d{4}-\d\d-\d\d \d\d:\d\d · 1 drone · 0:/ });
  await recording.waitFor();
  await page.getByRole("button", { name: "Record", exact: true, pressed: false }).waitFor();
  await clickAs(page, 2);

  await press(recording, "More");
  await press(recording, "Play on stage");
  await untilBanner(page, /PLAYBACK$/);
  await press(page, "Stop");
  await recording.getByRole("button", { name: "Export MCAP" }).waitFor();
  expect(await recording.getByRole("button", { name: /Music|Placement/ }).count()).toBe(0);
  await press(recording, "Bake…");
  await page.getByLabel("Tolerance").fill("2");
  await press(recording, "Bake");
  await page.getByText("(baked)” is now in Shows.").waitFor();
  await press(recording, "More");
  await press(recording, "Delete");
  await press(page.getByRole("dialog"), "Delete");
  await recording.waitFor({ state: "detached" });
  expect((await api.getShows()).shows.map(({ kind }) => kind)).toEqual(["curves"]);
  await press(page, "See it in Design");
  await page.getByText("Curves · 1 drone").waitFor();
});

async function clickAs(page: Page, clickCount: number) {
  await page.mouse.down({ clickCount });
  await page.mouse.up({ clickCount });
}

test("an operator with a phone picks one of two shows of one name, and reaches every control of the transport", async () => {
  const name = "A finale whose name is far too long for a phone";
  const { id } = await venue.stage.api.createShow(climb(name, [11]));
  await venue.stage.api.createShow(climb(name, [11, 12]));
  const page = await venue.open({ ...SCREENS[1][1], viewport: { width: 390, height: 844 } });
  await openPanel(page, "Shows").then((panel) => panel.getByText("2 drones").waitFor());
  await page.keyboard.press("Control+k");
  await page.getByRole("dialog").getByRole("combobox").fill("finale");
  const entries = page.getByRole("option").filter({ hasText: "Load · Curves" });
  expect(new Set(await entries.locator("b").allInnerTexts()).size).toBe(2);
  await entries.filter({ hasText: "1 drone" }).click();
  await untilTransport({ showId: id });
  await timerOf(page).waitFor();
  for (const control of await page.locator(".transport-bar :is(button, select, h2)").all()) {
    const { x, width } = (await control.boundingBox()) ?? expect.unreachable();
    expect([x >= 0, x + width <= 390]).toEqual([true, true]);
  }
});
