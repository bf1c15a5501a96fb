import { readFile } from "node:fs/promises";
import { ALL_FORMATS, BufferSource, Input } from "mediabunny";
import type { Page, Route } from "playwright-core";
import { PNG } from "pngjs";
import { afterEach, expect, onTestFinished, test } from "vitest";
import { connect } from "#client/index.ts";
import { DEFAULT_PROGRAMME } from "#contract/limits/programme.ts";
import { HUES, type Hue, patchesOf, photographStage } from "#kit/browser.ts";
import { pngOf } from "#kit/gltf.ts";
import { startTileServer } from "#kit/maps.ts";
import { markerGlb } from "#kit/scenery.ts";
import { until } from "#kit/until.ts";
import { enterWorkspace, FEW_SCREENS, openPanel, openSettings, SCREENS } from "./console.ts";
import { eventually, LEDS, untilBanner, useVenue } from "./venue.ts";

const venue = useVenue();
const [[, DESKTOP]] = SCREENS;
const WALL = { viewport: { width: 480, height: 270 } };
const PRESENT = "/#workspace=present";
/** Drawing and encoding are both done in software. */
const SLOW = { timeout: 120_000 };

afterEach(async () => {
  const { api } = venue.stage;
  await api.loadShow(null);
  await api.patchVenue({ tileset: null, maps: [] });
  await api.patchProgramme({ source: "fleet", view: DEFAULT_PROGRAMME.view });
  for (const { id } of (await api.getShows()).shows) await api.deleteShow(id);
});

const LETTERS: Hue = (r, g, b) => r > 110 && b > r && b >= g;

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
    const sound = await new OfflineAudioContext(1, 1, 48000).decodeAudioData(bytes.buffer).catch(() => {});
    return { stills, soundFromS: sound?.getChannelData(0).findIndex((sample) => sample > 0.2) / 48000 };
  })()`);
  return { stills: stills.map((still) => patchesOf(Buffer.from(still, "base64"))), soundFromS };
}

test("a designer drops a show, plays it, and saves a picture and a video with its music", SLOW, async () => {
  const { api } = venue.stage;
  const page = await venue.open(DESKTOP);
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
  await enterWorkspace(page, "Present");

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
  await enterWorkspace(page, "Live");
  await enterWorkspace(page, "Present");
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
  await openSettings(page, "This station");
  await page.getByLabel("Drone scale").fill("300");
  await page.getByLabel("Draw drones as").selectOption("Uploaded model");
  await page
    .locator(".shape-choice [type=file]")
    .setInputFiles({ name: "lamp.glb", mimeType: "model/gltf-binary", buffer });
  await page.getByText("lamp.glb is the drone model").waitFor();
  await api.pushToStation("all", { view: { director: { mode: "manual", shot: "follow", subject: "2" } } });
  await openPanel(page, "Picture and video");
  await page.getByText("The director films it").waitFor();
  const tiles = await startTileServer((_, response) => void response.writeHead(404).end());
  onTestFinished(tiles.stop);
  await api.addMap({ body: { url: `${tiles.url}/{z}/{x}/{y}`, attribution: "© MAP MAKERS ".repeat(6) } });
  await page.getByLabel("Picture size").selectOption("640 × 360");
  await eventually(async () => {
    const picture = patchesOf((await downloadBy(page, "Save PNG")).bytes);
    expect(picture(HUES.green).x).toBeCloseTo(320, -1);
    expect(picture(LETTERS).y).toBeGreaterThan(320);
  });
  await orderVideo(page, "1.5", "1.6");
  await page.getByRole("region", { name: "Picture and video" }).getByLabel("Picture quality").selectOption("High");
  const directed = await downloadBy(page, "Save video");
  const [still] = (await watch(page, directed.bytes, [0.02])).stills;
  expect(still(HUES.green).x).toBeCloseTo(320, -1);
  expect(still(HUES.green).pixels).toBeGreaterThan(6000);
  expect(still(LETTERS).y).toBeGreaterThan(320);
});

test("a video goes straight to a chosen file, says what it lacks, and leaves none if it fails", SLOW, async () => {
  const { api } = venue.stage;
  const { id } = await api.createShow(SHOW);
  await api.setAudio(id, tone().fill(0x77, 20, 22), { filename: "unknown-codec.wav" });
  await api.loadShow(id);
  const page = await venue.open(DESKTOP, /404/, PRESENT);
  // No test can answer the system's dialog, so the file is one of the page's private ones.
  await page.evaluate(`void (window.showSaveFilePicker = async () =>
    (await navigator.storage.getDirectory()).getFileHandle("chosen", { create: true }))`);
  const files = () =>
    page.evaluate<number[][]>(`navigator.storage.getDirectory().then((folder) =>
      Array.fromAsync(folder.values(), async (file) => [...new Uint8Array(await (await file.getFile()).arrayBuffer())]))`);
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

  await api.setAnchor({ latitude: 47, longitude: 8, altitudeM: 400 });
  await api.patchVenue({ tileset: { url: `${venue.stage.url}/no-tiles/tileset.json` } });
  await page.getByText("A picture or video may lack this").waitFor();
  await press(page, "Save video");
  await page.getByText("chosen is incomplete").waitFor();
  expect(await page.getByText("Saved chosen").count()).toBe(0);

  await page.evaluate("delete window.VideoEncoder");
  await enterWorkspace(page, "Live");
  await enterWorkspace(page, "Present");
  await page.getByText("This browser cannot encode video").waitFor();
});

/** Between two lights, two dark drones break the least distance. */
const FLEET = [
  { id: 1, at: [0, -10, 10], color: LEDS.red },
  { id: 2, at: [0, 10, 10], color: LEDS.green },
  { id: 3, at: [0, 0, 10], color: LEDS.dark },
  { id: 4, at: [0.2, 0, 10], color: LEDS.dark },
];
const FROM_ABOVE = { camera: { headingDeg: 0, pitchDeg: -89, targetCm: { x: 0, y: 0, z: 1000 }, distanceCm: 3000 } };
/** The ground at night has 9 at most, and the faintest line of the grid far more. */
const BARE_GROUND = 12;

/** The brightest channel of any pixel in the middle sixth of a picture, from top to bottom. */
function brightestBetweenLights(png: Buffer): number {
  const { data, width } = PNG.sync.read(png);
  const isBetween = (at: number) => at % 4 < 3 && Math.abs(((at >> 2) % width) - width / 2) < width / 12;
  return data.reduce((brightest, level, at) => (isBetween(at) ? Math.max(brightest, level) : brightest), 0);
}

/** Repeats `check` on screenshots in which both lights are in their places, at full strength. */
function untilLights(page: Page, check = (_png: Buffer) => {}): Promise<unknown> {
  return eventually(async () => {
    const png = await page.screenshot({ omitBackground: true });
    const [red, green] = [HUES.red, (r, g) => g === 255 && r < 60].map(patchesOf(png));
    expect([red.x, green.x]).toEqual([expect.closeTo(131, -1), expect.closeTo(349, -1)]);
    check(png);
  });
}

function untilProblem(state: string | undefined): Promise<unknown> {
  return eventually(async () => {
    const { problems } = await venue.stage.api.getProblems();
    expect(problems.find(({ code }) => code === "programmeDark")?.params.state).toBe(state);
  });
}

test("an audience sees only the lights, which fade while the data is stale and return after lost graphics", async () => {
  const { api } = venue.stage;
  venue.sender.repeat(() => FLEET);
  await api.patchProgramme({ view: FROM_ABOVE });
  await until("an alarm", async () => (await api.getSafety()).offenderIds.includes(3));
  const wall = await venue.open(WALL, undefined, "/programme/?name=Wall");
  await untilLights(wall, (png) => expect(brightestBetweenLights(png)).toBeLessThan(BARE_GROUND));
  expect(await wall.locator("body").textContent()).toMatch(/^\s*$/);

  venue.sender.pause();
  await untilProblem("stale");
  await eventually(async () => expect(patchesOf(await wall.screenshot())((r, g, b) => r + g + b > 0).pixels).toBe(0));
  venue.sender.repeat(() => FLEET);
  await wall.evaluate(
    `document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext()`,
  );
  await untilLights(wall);
  await untilProblem(undefined);

  await wall.goto(`${venue.stage.url}/programme?background=transparent`);
  await untilLights(wall, (png) => {
    const { data } = PNG.sync.read(png);
    const pixels = Array.from({ length: data.length / 4 }, (_, at) => data.subarray(at * 4, at * 4 + 4));
    const halo = pixels.filter(([, , , alpha]) => alpha > 20 && alpha < 200);
    expect(pixels.filter(([, , , alpha]) => alpha === 0).length).toBeGreaterThan(0.95 * pixels.length);
    expect(halo.length).toBeGreaterThan(200);
    expect(halo.filter(([red, green]) => Math.max(red, green) < 240)).toHaveLength(0);
  });

  await api.patchProgramme({ source: "plan" });
  await eventually(async () => expect((await api.getProgramme()).screens).toMatchObject([{ state: "noPlan" }]));
  await api.loadShow((await api.createShow(SHOW)).id, "compare");
  await api.seek(30);
  // The paused show's drones are nearer the middle than the fleet's.
  await eventually(async () => {
    const [red, green] = [HUES.red, HUES.green].map(patchesOf(await wall.screenshot()));
    expect([red.x, green.x]).toEqual([expect.closeTo(153, -1), expect.closeTo(344, -1)]);
  });
});

test.each(FEW_SCREENS)("an operator on %s runs the programme, and saves a clean picture", async (_, screen) => {
  const { api } = venue.stage;
  venue.sender.repeat(() => FLEET);
  const view = encodeURIComponent(JSON.stringify({ ...FROM_ABOVE, colorBy: "age", selectedId: 3 }));
  const page = await venue.open(screen, undefined, `${PRESENT}&view=${view}`);
  const outputs = await openPanel(page, "Outputs");
  await outputs.getByLabel("Background").selectOption("black");
  expect(await outputs.getByLabel("The programme's link").inputValue()).toMatch(/\/programme\?background=black$/);
  await press(page, "Use my view");
  await outputs.locator("option:checked", { hasText: "Custom" }).waitFor({ state: "attached" });
  // The stream may show the first change before its request is answered, and the panel takes one at a time.
  await eventually(async () => {
    await press(page, "Show the plan");
    expect(await api.getProgramme()).toMatchObject({ source: "plan", view: FROM_ABOVE });
  });

  const wall = await connect(venue.stage.url);
  onTestFinished(() => wall.close());
  wall.describe({ name: "Wall", screen: { state: "noPlan", background: "black" } });
  await outputs.getByText("WallBlackFaded out: no plan").waitFor();
  wall.describe({ screen: undefined });
  await outputs.getByText("No screen shows the programme").waitFor();

  await openPanel(page, "Picture and video");
  await page.getByLabel("Picture size").selectOption("640 × 360");
  const clean = (await downloadBy(page, "Save PNG")).bytes;
  expect(brightestBetweenLights(clean)).toBeLessThan(BARE_GROUND);
  expect(patchesOf(clean)(HUES.red).pixels).toBeGreaterThan(0);
  await page.getByLabel("With the grid and the crew's marks").check();
  expect(brightestBetweenLights((await downloadBy(page, "Save PNG")).bytes)).toBeGreaterThan(150);
});

test("a cut that an operator makes changes the programme's picture and the video", SLOW, async () => {
  const { api } = venue.stage;
  const { id } = await api.createShow(SHOW);
  const from = (name: string, x: number) => ({
    name,
    keys: [{ positionCm: { x, y: 0, z: 1200 }, targetCm: { x: 0, y: 0, z: 1200 } }],
  });
  await api.setCameras(id, { cameras: [from("North", 3000), from("South", -3000)], cuts: [{ cameraId: "North" }] });
  await api.loadShow(id);
  await api.seek(30);
  const wall = await venue.open(WALL, undefined, "/programme");
  const redSide = (patches: ReturnType<typeof patchesOf>) => Math.sign(patches(HUES.red).x - patches(HUES.green).x);
  const untilRedSide = (side: number) =>
    eventually(async () => expect(redSide(patchesOf(await wall.screenshot()))).toBe(side));
  const untilCuts = (cuts: object[]) =>
    eventually(async () => expect((await api.getCameras(id)).cuts).toMatchObject(cuts));
  await untilRedSide(1);

  const page = await venue.open(DESKTOP, undefined, PRESENT);
  await page.evaluate("window.showSaveFilePicker = undefined");
  await page.getByLabel("Camera to cut to or key").selectOption("South");
  await press(page, "Cut here");
  await untilRedSide(-1);
  await page.getByRole("button", { name: "Cut to South at 0:30.00" }).press("Shift+ArrowRight");
  await untilCuts([{}, { timeS: 31, cameraId: "South" }]);
  await untilRedSide(1);
  await expect(api.setCameras(id, { cameras: [] }, { revision: 1 })).rejects.toMatchObject({ status: 412 });

  await orderVideo(page, "30.95", "31.1");
  const { stills } = await watch(page, (await downloadBy(page, "Save video")).bytes, [0.02, 0.1]);
  expect(stills.map(redSide)).toEqual([1, -1]);

  await page.getByLabel("Transition").selectOption("Fade");
  await api.seek(31.5);
  await eventually(async () => expect(patchesOf(await wall.screenshot())((r, g, b) => r + g + b > 0).pixels).toBe(0));
  await press(page, "Cameras · 2");
  await press(page, "Delete South");
  await page.getByText("The cut to it is deleted too").waitFor();
  await press(page, "Delete");
  await untilCuts([{ cameraId: "North" }]);
  await untilRedSide(1);
  await wall.close();

  await page.getByRole("dialog").getByRole("button", { name: "Close" }).click();
  const north = page.getByRole("button", { name: "Cut to North" });
  await north.dragTo(north, { sourcePosition: { x: 20, y: 10 }, targetPosition: { x: 220, y: 10 } });
  await untilCuts([{ timeS: expect.toSatisfy((timeS) => timeS > 60) }]);
  const changeFirst = async (route: Route): Promise<void> => {
    await api.setCameras(id, { cameras: [from("Theirs", 3000)], cuts: [{ cameraId: "Theirs" }] });
    await route.continue();
  };
  await page.route(`**/shows/${id}`, changeFirst, { times: 1 });
  await press(page, "Undo");
  await page.getByText("Someone else has just changed the cameras").waitFor();
  await untilCuts([{ cameraId: "Theirs" }]);

  const { revision } = await api.editKeys(id, { moveS: 5 });
  await untilCuts([{ timeS: 5 }]);
  await api.undoKeyEdit(id, { revision });
  await untilCuts([{ timeS: 0 }]);
});

test("at high quality lights add up at their true levels, over water and a seat's photograph", async () => {
  const { api } = venue.stage;
  const eyeCm = { x: -1500, y: 0, z: 100 };
  const photo = pngOf(8, 4, (column) => (column < 4 ? [200, 0, 200] : [200, 200, 0]));
  const { id: assetId } = await api.addAsset(photo, { kind: "image" });
  const pointsCm = [-1400, 0].flatMap((x, side) => [-900, 900].map((y) => ({ x, y: side ? -y : y })));
  await api.patchVenue({
    waterAreas: [{ name: "Lake", pointsCm }],
    seats: [{ name: "Quay", positionCm: eyeCm, backdrop: { assetId, bearingDeg: 25, tiltDeg: 12, widthDeg: 16 } }],
  });
  onTestFinished(async () => void (await api.patchVenue({ waterAreas: [], seats: [] })));
  const camera = { headingDeg: 0, pitchDeg: 0, targetCm: { x: 0, y: 0, z: eyeCm.z }, distanceCm: -eyeCm.x };
  await api.patchProgramme({ view: { camera } });
  venue.sender.repeat(() => [
    { id: 1, at: [0, -8, 3], color: [55, 55, 55, 255] },
    ...[2, 3].map((id) => ({ id, at: [0, -4, 3], color: [0, 55, 0, 255] })),
    { id: 4, at: [0, 0, 3], color: LEDS.red },
  ]);
  const wall = await venue.open(WALL, undefined, "/programme?quality=high");
  const near = (level: number, wanted: number): boolean => Math.abs(level - wanted) <= 1;
  const untilDrawn = (): Promise<unknown> =>
    eventually(async () => {
      const shown = patchesOf(await wall.screenshot());
      expect(shown((...rgb) => rgb.every((level) => near(level, 128))).pixels).toBeGreaterThan(30);
      // Level 110.
      expect(shown((r, g, b) => near(g, 175) && r + b < 10).pixels).toBeGreaterThan(30);
      const reflection = shown((r, g, b) => r > 90 && r < 200 && g < 40 && b < 60);
      expect(reflection.y).toBeGreaterThan(shown((r, g, b) => r > 250 && g + b < 10).y + 15);
      const [left, right] = [shown((r, _g, b) => r > 190 && b > 190), shown((r, g) => r > 190 && g > 190)];
      expect([left.x > 330, right.x > left.x + 30, left.y < 90]).toEqual([true, true, true]);
    });
  await untilDrawn();

  await wall.evaluate(`new Promise((restored) => {
    const canvas = document.querySelector("canvas");
    const graphics = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    canvas.addEventListener("webglcontextlost", () => setTimeout(() => graphics.restoreContext()));
    canvas.addEventListener("webglcontextrestored", () => restored());
    graphics.loseContext();
  })`);
  await untilDrawn();
});

test("pyro leaves its drone on the programme, as does the plan's, but never an aircraft", async () => {
  const { api } = venue.stage;
  const { id } = await api.createShow(SHOW);
  await api.addEffects({
    params: { id },
    body: { droneId: 1, timeS: 20, description: "Blue Gerb", yawDeg: 90, pitchDeg: 0 },
  });
  await api.loadShow(id);
  await api.pause();
  await api.seek(25);
  const wall = await venue.open(WALL, undefined, "/programme?background=black");
  const sparks: Hue = (r, g, b) => b > 120 && b > 1.5 * Math.max(r, g);
  const look = async () => [HUES.red, sparks, HUES.green].map(patchesOf(await wall.screenshot()));
  await eventually(async () => {
    const [red, blue, green] = await look();
    expect(blue.x).toBeGreaterThan(red.x);
    expect(blue.x).toBeLessThan(green.x);
  });

  const untilSparks = (areDrawn: boolean) =>
    eventually(async () => expect((await look()).map(({ pixels }) => pixels > 0)).toEqual([true, areDrawn, true]));
  await api.loadShow(id, "compare");
  await api.seek(25);
  venue.sender.repeat(() => [
    { id: 1, at: [0, -8, 10], color: LEDS.red },
    { id: 2, at: [0, 8, 15], color: LEDS.green },
  ]);
  await untilSparks(false);
  await api.patchProgramme({ source: "plan" });
  await untilSparks(true);
});
