import { expect, test } from "vitest";
import { globalPosition, heartbeat, tlogRecord } from "#kit/mavlink.ts";
import { enterWorkspace, openPanel, SCREENS } from "./console.ts";
import { dropFiles, eventually, untilBanner, useVenue } from "./venue.ts";

const venue = useVenue();
const HEADER = "Time [msec],x [m],y [m],z [m],Red,Green,Blue";
const climb = (y: number) => `${HEADER}\n0,0,${y},5,255,0,0\n200000,0,${y},25,255,0,0\n`;

/** 8 bits, mono, 8 kHz: silent for 100 s, then a tone for 100 s. */
function wav() {
  const samples = Buffer.alloc(200 * 8000, 128).fill(Buffer.from([40, 40, 40, 40, 216, 216, 216, 216]), 100 * 8000);
  const header = Buffer.from("RIFF....WAVEfmt ....................data....");
  const words = { 4: 36 + samples.length, 16: 16, 20: 0x1_0001, 24: 8000, 28: 8000, 32: 0x8_0001, 40: samples.length };
  for (const [offset, word] of Object.entries(words)) header.writeUInt32LE(word, Number(offset));
  return Buffer.concat([header, samples]);
}

test("dropped files play, can be renumbered and placed, and their music follows the show clock", async () => {
  const { api } = venue.stage;
  const page = await venue.open(SCREENS[1][1], /status of 4\d\d|went to blob:/);
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
  await page.getByRole("status").waitFor();
  await dropFiles(page, { "notes.txt": "Not a show" });
  const refusal = page.getByRole("alert").getByText("Nothing was changed.");
  await refusal.waitFor();
  // It is on top, and in view without scrolling.
  const box = await refusal.boundingBox();
  await refusal.click({ trial: true });
  expect(await refusal.boundingBox()).toEqual(box);
  await enterWorkspace(page, "Present");
  await dropFiles(page, { "Drone 1.csv": climb(0), "Drone 2 <b>.csv": climb(4) });
  await untilBanner(page, /^PLAYBACK$/);

  await page.getByText("Import options").click();
  await page.getByLabel("First drone id").fill("7");
  await press("Import again");
  await eventually(async () => expect((await api.getDrone(8)).owner).toBe("sequencer"));
  const showId = (await api.getTransport()).showId ?? "";
  const more = () => page.locator("[aria-current=true]").getByRole("button", { name: "More" }).click();
  await more();
  await press("Placement…");
  await page.getByLabel("North, m").fill("12.5");
  await press("Save");
  await eventually(async () => expect((await api.getDrone(8)).positionCm?.x).toBeCloseTo(1250, 0));

  await enterWorkspace(page, "Review");
  await openPanel(page, "Shows");
  await more();
  await press("Music…");
  const choose = (buffer: Buffer) =>
    page.locator("[accept='audio/*']").setInputFiles({ name: "a.wav", mimeType: "audio/wav", buffer });
  await choose(Buffer.from("ID3 but no MP3"));
  await page.getByText("This browser cannot play this music file.").waitFor();
  await page.getByLabel("Starts at show time").fill("-20");
  await choose(wav());
  // The ruler spans 210 s, and the tone lasts from 80 to 180 s of them.
  const inkAtS = `[70, 90, 170, 190].map((timeS) => {
    const canvas = document.querySelector(".music-lane canvas");
    return canvas.getContext("2d").getImageData((timeS / 210) * canvas.width, canvas.height / 4, 1, 1).data[3] > 0;
  })`;
  await eventually(async () => expect(await page.evaluate(inkAtS)).toEqual([false, true, true, false]));

  const player = (): Promise<{ paused: boolean; currentTime: number; playbackRate: number }> =>
    page.evaluate(`{
      const { paused, currentTime, playbackRate } = document.querySelector("audio");
      ({ paused, currentTime, playbackRate });
    }`);
  expect(await api.getTransport()).toMatchObject({ showId, state: "playing" });
  expect((await player()).paused).toBe(true);
  await press("Play music on this station");
  await api.seek(120);
  await api.patchTransport({ rate: 0.5 });
  await eventually(async () => {
    const [heard, { timeS }] = await Promise.all([player(), api.getTransport()]);
    expect(heard).toEqual({
      paused: false,
      currentTime: expect.closeTo(timeS + 20, 0),
      playbackRate: expect.closeTo(0.5, 1),
    });
  });
  const { timeS } = await api.pause();
  await eventually(async () =>
    expect(await player()).toMatchObject({ paused: true, currentTime: expect.closeTo(timeS + 20, 1) }),
  );

  await page.keyboard.press("/");
  await page.getByRole("searchbox").fill("8");
  await page.keyboard.press("Enter");
  await page.getByText("“Drone 2 <b>” in the loaded show").waitFor();
});

test("a telemetry log given as a GPS track becomes a recording, and a track in UTF-16 given as a show opens its dialog", async () => {
  await venue.stage.api.loadShow(null);
  const page = await venue.open(SCREENS[0][1], /status of 4\d\d/);
  await enterWorkspace(page, "Design");
  const choose = async (button: string, name: string, buffer: Buffer) => {
    const [picker] = await Promise.all([
      page.waitForEvent("filechooser"),
      page.getByRole("button", { name: button }).first().click(),
    ]);
    await picker.setFiles({ name, mimeType: "application/octet-stream", buffer });
  };
  const records = Array.from({ length: 20 }, (_, second) => {
    const place = { system: 1, latitude: 47, longitude: 8, altitudeM: 400 + second };
    return [heartbeat(place), globalPosition(place)].map((frame) => tlogRecord((1.7e9 + second) * 1e6, frame));
  });
  const log = Buffer.concat(records.flat());
  await expect(venue.stage.api.previewRoute(log)).rejects.toThrow(/log of a flight .*swarmstage import/);
  await choose("GPS track…", "survey.tlog", log);
  const card = page.getByRole("region", { name: "Recordings" }).getByRole("listitem", { name: "survey" });
  await card.getByText(/^Flown 2023-11-1[45] /).waitFor();
  await untilBanner(page, /^PLAYBACK$/);

  await choose("Open…", "walk.csv", Buffer.from("\ufefflat,lon\n47,8\n47.001,8\n", "utf16le"));
  const dialog = page.getByRole("dialog", { name: "Route from a GPS track" });
  await dialog.getByText("Give the speed at which to fly it.").waitFor();

  // The track is far from Beijing, so the dialog offers a site for it.
  const { api } = venue.stage;
  await api.setAnchor({ latitude: 39.9, longitude: 116.4, altitudeM: 50 });
  await dialog.getByLabel("Speed in metres a second").fill("5");
  await dialog.getByRole("button", { name: "Make a site there" }).click();
  await page
    .getByRole("dialog", { name: /Make the site/ })
    .getByRole("button", { name: "Make a site there" })
    .click();
  await eventually(async () => expect(await api.getAnchor()).toMatchObject({ latitude: 47, longitude: 8 }));
  expect((await api.getSites()).sites.map(({ anchor }) => anchor.latitude)).toEqual([39.9, 47]);
});

test("a show is replaced with a new version, which says what changed, and the approved one is restored", async () => {
  const { api } = venue.stage;
  const { id } = await api.importShow(Buffer.from(climb(0)), { filename: "Solo.csv" });
  await api.approveVersion({ params: { id, version: 1 } });
  await api.loadShow(id, "compare");
  const page = await venue.open(SCREENS[0][1]);
  await enterWorkspace(page, "Design");
  const card = (await openPanel(page, "Shows")).getByRole("listitem", { name: "Solo" });
  await card.getByRole("button", { name: "More" }).click();
  await card.getByRole("button", { name: "Replace, and versions" }).click();
  const file = { name: "Solo b.csv", mimeType: "text/csv", buffer: Buffer.from(climb(4)) };
  await card.locator("input[type=file]").first().setInputFiles(file);
  await card.getByText("Take-off points moved: 1 (#0)").waitFor();
  await card.getByText("Safety check: Passed → Passed").waitFor();
  await card.getByText("Another version is loaded.").waitFor();
  await card.getByRole("button", { name: "Restore" }).click();
  await card.getByText("It is loaded, unchanged.").waitFor();
  expect((await api.sampleShow(id, 0)).drones[0].positionCm.y).toBeCloseTo(0);
});
