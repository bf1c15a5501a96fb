import { expect, test } from "vitest";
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
  const page = await venue.open({ viewport: { width: 700, height: 500 } }, /status of 4\d\d|went to blob:/);
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
  await page.getByRole("status").waitFor();
  await dropFiles(page, { "notes.txt": "Not a show" });
  await page.getByRole("alert").getByText("Nothing was changed.").waitFor();
  await dropFiles(page, { "Drone 1.csv": climb(0), "Drone 2 <b>.csv": climb(4) });
  await untilBanner(page, /^PLAYBACK$/);

  await page.getByText("Import options for").click();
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
