import { readFile } from "node:fs/promises";
import { ALL_FORMATS, BufferSource, Input } from "mediabunny";
import type { Page } from "playwright-core";
import { PNG } from "pngjs";
import { afterEach, expect, test } from "vitest";
import { HUES, patchesOf, photographStage } from "#kit/browser.ts";
import { markerGlb } from "#kit/scenery.ts";
import { eventually, untilBanner, useVenue } from "./venue.ts";

const venue = useVenue();
const SMALL = { viewport: { width: 720, height: 480 } };
/** Drawing and encoding are both done in software. */
const SLOW = { timeout: 120_000 };

afterEach(async () => {
  const { api } = venue.stage;
  await api.loadShow(null);
  for (const { id } of (await api.getShows()).shows) await api.deleteShow(id);
});

const held = (value: number) => [{ timeS: 0, value }];
/** A red drone stands west of a green one, which climbs 10 m in the second second and then stays. */
const SHOW = {
  name: "../Finale: 新年?",
  tracks: [
    {
      name: "Pair",
      sections: [
        { droneId: 1, curves: { y: held(-800), z: held(1000), r: held(255), g: held(0), b: held(0) } },
        {
          droneId: 2,
          curves: {
            y: held(800),
            z: [1, 2, 600].map((timeS) => ({
              timeS,
              value: timeS === 1 ? 500 : 1500,
              interpolation: "linear" as const,
            })),
            r: held(0),
            g: held(255),
            b: held(0),
          },
        },
      ],
    },
  ],
};

/** Two seconds of a tone, as a mono WAV at a rate that no video has. */
function tone(): Buffer {
  const rateHz = 22_050;
  const samples = Int16Array.from({ length: 2 * rateHz }, (_, at) => 16_000 * Math.sin(at / 8));
  const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
  return Buffer.concat([
    Buffer.from("RIFF"),
    words(36 + samples.byteLength),
    Buffer.from("WAVEfmt "),
    words(16, 0x1_0001, rateHz, 2 * rateHz, 0x10_0002),
    Buffer.from("data"),
    words(samples.byteLength),
    Buffer.from(samples.buffer),
  ]);
}

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

async function downloadBy(page: Page, button: string) {
  const [download] = await Promise.all([page.waitForEvent("download", { timeout: 0 }), press(page, button)]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

async function orderVideo(page: Page, from: string, to: string) {
  await page.getByLabel("Video size").selectOption("640 × 360");
  await page.getByLabel("Frame rate").selectOption("24 fps");
  await page.getByLabel("From", { exact: true }).fill(from);
  await page.getByLabel("To", { exact: true }).fill(to);
}

async function tracksOf(bytes: Uint8Array) {
  const input = new Input({ source: new BufferSource(bytes), formats: ALL_FORMATS });
  const video = (await input.getPrimaryVideoTrack()) ?? expect.unreachable();
  return {
    frames: (await video.computePacketStats()).packetCount,
    size: [video.displayWidth, video.displayHeight],
    soundS: await (await input.getPrimaryAudioTrack())?.computeDuration(),
  };
}

/** Plays the file as a browser would: its pictures at some times, and when its sound begins. */
async function watch(page: Page, bytes: Buffer, timesS: number[]) {
  const { stills, soundFromS } = await page.evaluate<{ stills: string[]; soundFromS: number }>(`(async () => {
    const bytes = Uint8Array.from(atob("${bytes.toString("base64")}"), (letter) => letter.charCodeAt(0));
    const video = Object.assign(document.createElement("video"), { src: URL.createObjectURL(new Blob([bytes])) });
    await new Promise((done, fail) => Object.assign(video, { onloadeddata: done, onerror: fail }));
    const stills = [];
    for (const currentTime of ${JSON.stringify(timesS)}) {
      await new Promise((onseeked) => Object.assign(video, { onseeked, currentTime }));
      const canvas = Object.assign(document.createElement("canvas"), { width: 640, height: 360 });
      canvas.getContext("2d").drawImage(video, 0, 0);
      stills.push(canvas.toDataURL().split(",")[1]);
    }
    const sound = await new OfflineAudioContext(1, 1, 48000).decodeAudioData(bytes.buffer);
    return { stills, soundFromS: sound.getChannelData(0).findIndex((sample) => sample > 0.2) / 48000 };
  })()`);
  return { stills: stills.map((still) => patchesOf(Buffer.from(still, "base64"))), soundFromS };
}

test("a designer drops a show, plays it, and saves a picture and a video with its music", SLOW, async () => {
  const { api } = venue.stage;
  const page = await venue.open(SMALL);
  await page.evaluate("window.showSaveFilePicker = undefined");
  await page.locator(".console").waitFor();
  await page.evaluate(`{
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([${JSON.stringify(JSON.stringify(SHOW))}], "finale.json"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }`);
  await untilBanner(page, /PLAYBACK/);
  const [{ id }] = (await api.getShows()).shows;
  await api.setAudio(id, tone(), { filename: "tone.wav", offsetS: 1.5 });
  await api.pause();
  const transport = await api.seek(30);
  await page.keyboard.press("t");
  await press(page, "Picture and video");

  await page.getByLabel("Picture size").selectOption("1280 × 720");
  await eventually(async () => {
    const picture = await downloadBy(page, "Save PNG");
    expect(picture.name).toBe("Finale 新年.png");
    expect(PNG.sync.read(picture.bytes)).toMatchObject({ width: 1280, height: 720 });
    const [red, green] = [HUES.red, HUES.green].map(patchesOf(picture.bytes));
    expect(red.x).toBeLessThan(640);
    expect(green.x).toBeGreaterThan(640);
    expect(green.y).toBeLessThan(red.y);
  });

  await orderVideo(page, "1", "0:02");
  await page.getByLabel("With music").waitFor();
  const video = await downloadBy(page, "Save video");
  expect(video.name).toMatch(/^Finale 新年\.(mp4|webm)$/);
  expect(await tracksOf(video.bytes)).toEqual({ frames: 24, size: [640, 360], soundS: expect.closeTo(1, 0.7) });
  const { stills, soundFromS } = await watch(page, video.bytes, [0.02, 0.52, 0.98]);
  expect(soundFromS).toBeCloseTo(0.5, 0.8);
  const [first, middle, last] = stills.map((still) => still(HUES.red).y - still(HUES.green).y);
  expect(first).toBeLessThan(-30);
  expect(Math.abs(middle)).toBeLessThan(3);
  expect(last).toBeGreaterThan(30);

  expect(await api.getTransport()).toEqual(transport);
  expect((await photographStage(page))(HUES.green).pixels).toBeGreaterThan(0);

  // The model shines all over, and near the camera it is far larger than any point's light.
  const buffer = Buffer.from(await markerGlb());
  await press(page, "Station settings");
  await page.getByLabel("Drone scale").fill("300");
  await page.getByLabel("Draw drones as").selectOption("Uploaded model");
  await page
    .locator(".shape-choice [type=file]")
    .setInputFiles({ name: "lamp.glb", mimeType: "model/gltf-binary", buffer });
  await page.getByText("lamp.glb is the drone model").waitFor();
  await api.pushToStation("all", { view: { director: { mode: "manual", shot: "follow", subject: "2" } } });
  await press(page, "Picture and video");
  await page.getByText("The director films it").waitFor();
  await orderVideo(page, "1.5", "1.6");
  const directed = await downloadBy(page, "Save video");
  const [still] = (await watch(page, directed.bytes, [0.02])).stills;
  expect(still(HUES.green).x).toBeCloseTo(320, -1);
  expect(still(HUES.green).pixels).toBeGreaterThan(6000);
});

test("a video goes straight to a chosen file, and a cancelled or failed one leaves none", SLOW, async () => {
  const { api } = venue.stage;
  const { id } = await api.createShow(SHOW);
  await api.setAudio(id, tone().fill(0x77, 20, 22), { filename: "unknown-codec.wav" });
  await api.loadShow(id);
  const page = await venue.open(SMALL);
  // No test can answer the system's dialog, so the file is one of the page's private ones.
  await page.evaluate(`void (window.showSaveFilePicker = async () =>
    (await navigator.storage.getDirectory()).getFileHandle("chosen", { create: true }))`);
  const files = () =>
    page.evaluate<number[][]>(`navigator.storage.getDirectory().then((folder) =>
      Array.fromAsync(folder.values(), async (file) => [...new Uint8Array(await (await file.getFile()).arrayBuffer())]))`);
  await press(page, "Picture and video");
  await orderVideo(page, "", "10:01");
  await page.getByText("Give a time up to 10:00.00").waitFor();
  await orderVideo(page, "", "");
  await press(page, "Save video");
  await page.getByText("cannot decode the show's music").waitFor();
  expect(await files()).toEqual([]);

  await page.getByLabel("With music").uncheck();
  await press(page, "Save video");
  await page.getByText(/^Frame [1-9]\d* of 14,400$/).waitFor();
  await press(page, "Cancel");
  await orderVideo(page, "", "0.25");
  expect(await files()).toEqual([]);

  await press(page, "Save video");
  await page.getByText("Saved chosen").waitFor();
  expect(await tracksOf(Uint8Array.from((await files())[0]))).toEqual({ frames: 6, size: [640, 360] });

  await page.evaluate("delete window.VideoEncoder");
  await press(page, "Close");
  await press(page, "Picture and video");
  await page.getByText("This browser cannot encode video").waitFor();
});
