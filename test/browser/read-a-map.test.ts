import { readFile } from "node:fs/promises";
import { fromFile } from "geotiff";
import type { Page } from "playwright-core";
import { PNG } from "pngjs";
import { expect, onTestFinished, test } from "vitest";
import { HUES, type Hue, type Patch, photographStage } from "#kit/browser.ts";
import { corpusPath, describeWithCorpus } from "#kit/corpus.ts";
import { keysFrom } from "#kit/curves.ts";
import { pngOf } from "#kit/gltf.ts";
import { startTileServer } from "#kit/maps.ts";
import { droneHeader, globalPosition, heartbeat, skybrushStatus } from "#kit/mavlink.ts";
import { until } from "#kit/until.ts";
import { enterWorkspace, openPanel, stageBox } from "./console.ts";
import { eventually, useVenue } from "./venue.ts";

const venue = useVenue();

test.each([
  ["en-US", "Site", "Fences", "Keep in", "Keep out", "Add the fences", /Not understood.*FL95/],
  ["zh-CN", "场地", "围栏", "飞行区", "禁飞区", "添加围栏", /无法识别.*FL95/],
])("an operator says what each polygon of a map is (%s)", async (locale, site, fences, keepIn, keepOut, add, doubt) => {
  const { api } = venue.stage;
  await api.setAnchor({ latitude: 46.5, longitude: 7.5, altitudeM: 0 });
  await api.patchLiveLimits({ fences: [] });
  const map = (await readFile("test/fixtures/faults/fence-kind.geojson", "utf8"))
    .replace('"Type": "Inclusive"', '"upper": "FL95"')
    .replace('"Crowd", "Type": "Exclusive"', '"Lake"');
  const page = await venue.open(
    { locale, viewport: { width: 800, height: 700 }, deviceScaleFactor: 0.5 },
    /status of 400/,
  );
  await page.getByRole("link", { name: site, exact: true }).click();
  const panel = page.getByRole("region", { name: fences, exact: true });
  await panel.locator("[type=file]").setInputFiles({ name: "site.geojson", mimeType: "", buffer: Buffer.from(map) });

  await page.getByRole("group", { name: "Field" }).getByRole("button", { name: keepIn }).click();
  expect(await page.getByRole("button", { name: add }).isDisabled()).toBe(true);
  await page.getByRole("group", { name: "Lake" }).getByRole("button", { name: keepOut }).click();
  await page.getByRole("button", { name: add }).click();
  await panel.getByRole("article", { name: "Field" }).getByText(doubt).waitFor();
  expect((await api.getLiveLimits()).fences).toMatchObject([
    { name: "Field", kind: "keepIn" },
    { name: "Lake", kind: "keepOut" },
  ]);
});

const MAGENTA: Hue = (r, g, b) => r > 160 && g < 90 && b > 160;

async function openPlan(expected?: RegExp): Promise<Page> {
  await venue.stage.api.patchLiveLimits({ fences: [] });
  const page = await venue.open({ viewport: { width: 820, height: 560 } }, expected);
  await enterWorkspace(page, "Site");
  await page.getByRole("button", { name: "Plan view" }).click();
  await page.getByRole("button", { name: "Show all", exact: true }).click();
  return page;
}

/** The bars grow as aircraft come, which would move the picture between two photographs. */
function hideBars(page: Page) {
  return page.evaluate(`{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(".console > :not(main), .overlays { display: none !important }");
    document.adoptedStyleSheets = [sheet];
  }`);
}

let sequence = 0;

/** Where the stage draws an aircraft that reports this place. It is gone again afterwards. */
async function seeAircraftAt(page: Page, latitude: number, longitude: number): Promise<Patch> {
  const fields = { ...droneHeader(1), latitude, longitude, altitudeM: 30 };
  const header = () => ({ ...fields, sequence: sequence++ % 256 });
  const report = () => [
    heartbeat(header()),
    globalPosition(header()),
    skybrushStatus({ ...header(), rgb: [0, 0, 255] }),
  ];
  const timer = setInterval(() => void venue.sender.raw(Buffer.concat(report())), 100);
  const see = async (): Promise<Patch> => (await photographStage(page))(HUES.blue);
  const seen = await until("the aircraft", async () => {
    const patch = await see();
    return patch.pixels > 0 && patch;
  }).finally(() => clearInterval(timer));
  await until(
    "an empty stage",
    async () => (await venue.stage.api.clearDrones()).cleared === 0 && (await see()).pixels === 0,
  );
  return seen;
}

test("a map's pixel lies under an aircraft at the same coordinates, and a map that fails is a message", async () => {
  const { api } = venue.stage;
  const [latitude, longitude] = [46.50008, 7.50011];
  await api.setAnchor({ latitude: 46.5, longitude: 7.5, altitudeM: 0 });
  const worldPx = 256 * 2 ** 20;
  const markX = Math.round(((longitude + 180) / 360) * worldPx);
  const markY = Math.round((0.5 - Math.log(Math.tan(((45 + latitude / 2) * Math.PI) / 180)) / 2 / Math.PI) * worldPx);
  const server = await startTileServer((path, response) => {
    const [z, x, y] = path.split("/").slice(1).map(Number);
    const isMark = (column: number, row: number): boolean =>
      Math.max(Math.abs(256 * x + column + 0.5 - markX), Math.abs(256 * y + row + 0.5 - markY)) < 20;
    if (z !== 20 || Math.hypot(256 * x + 128 - markX, 256 * y + 128 - markY) > 220)
      return void response.writeHead(404).end();
    response.setHeader("content-type", "image/png");
    response.end(pngOf(256, 256, (column, row) => (isMark(column, row) ? [255, 0, 255] : [60, 60, 60])));
  });
  onTestFinished(server.stop);
  onTestFinished(async () => void (await api.patchVenue({ maps: [] })));
  const url = `${server.url}/{z}/{x}/{y}`;
  await api.addMap({ body: { url, name: "Survey", minZoom: 19, maxZoom: 20, attribution: "© <b>Survey</b>" } });

  const page = await openPlan(/status of 50/);
  await page.getByText("© <b>Survey</b>").waitFor();
  const { width, height } = await stageBox(page);
  const cmPerPx = 4000 / Math.min(width, height);
  await hideBars(page);
  await page.locator('canvas[style*="width: 820px"]').waitFor();
  const mark = await until("the whole mark", async () => {
    const patch = (await photographStage(page))(MAGENTA);
    return patch.pixels > 0.9 * (410 / cmPerPx) ** 2 && patch;
  });
  const aircraft = await seeAircraftAt(page, latitude, longitude);
  expect(Math.hypot(aircraft.x - mark.x, aircraft.y - mark.y)).toBeLessThan(1);

  await page.evaluate("document.adoptedStyleSheets = []");
  server.stop();
  await api.setAnchor({ latitude: 46.6, longitude: 7.5, altitudeM: 0 });
  await page
    .getByText(/Some of its tiles cannot be loaded/)
    .first()
    .waitFor();
});

test("an operator draws an audience area and drags a show, and a colleague's change is kept", async () => {
  const { api } = venue.stage;
  const sections = [-1000, 1000].flatMap((x, row) =>
    [-1000, 1000].map((y, column) => ({
      droneId: 1 + 2 * row + column,
      curves: { x: keysFrom([0, x]), y: keysFrom([0, y]), z: keysFrom([0, 0], [10, 1000]) },
    })),
  );
  const { id, revision } = await api.createShow({ name: "Square", tracks: [{ sections }] });
  onTestFinished(() => api.deleteShow(id));
  const saved = async () => (await api.getShows()).shows.find((show) => show.id === id);
  const page = await openPlan(/status of 412/);
  await (await openPanel(page, "Fences")).getByRole("button", { name: "Draw an audience area" }).click();
  await page.getByLabel(/^Corners/).fill("-30, -40\n-30, 40\n-40, 40\n-40, -40");
  await page.getByRole("button", { name: "Finish" }).click();
  await page.getByText(/^(19\.9|20\.0) m from “Audience 1”/).waitFor();

  await page.getByRole("button", { name: "Move the show", exact: true }).click();
  const { middleX, middleY, width, height } = await stageBox(page);
  await page.getByRole("button", { name: "Show all", exact: true }).click();
  const cmPerPx = Math.max(7500 / height, 12_000 / width);
  const dragSouth = async (cm: number): Promise<void> => {
    await page.getByRole("button", { name: /^Move the show:/ }).focus();
    const box = await page.locator(".footprint").boundingBox();
    const [x, y] = box ? [box.x + box.width / 2, box.y + box.height - 8] : [middleX, middleY];
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x, y + cm / cmPerPx, { steps: 3 });
  };
  await dragSouth(2500);
  await page.getByText("Over the audience area “Audience 1”").waitFor();
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await page.getByText(/m from “Audience 1”/).waitFor();
  await dragSouth(500);
  await page.mouse.up();
  await eventually(async () => expect((await saved())?.placement.offsetCm.x).toBeCloseTo(-500, -2));
  expect((await saved())?.revision).toBe(revision + 1);

  await page
    .getByRole("region", { name: "Plan view" })
    .getByText(/^Drag the footprint/)
    .waitFor();
  await page.getByRole("button", { name: /^Turn the show/ }).press("ArrowRight");
  await page.getByText("bearing 1.0°").waitFor();
  await api.patchShow(id, { placement: { bearingDeg: 90 } });
  await page.keyboard.press("Enter");
  await page.getByText(/Someone else changed this show/).waitFor();
  await page.getByText("bearing 90.0°").waitFor();
  expect((await saved())?.placement.bearingDeg).toBe(90);
});

describeWithCorpus("a drone survey on the stage", () => {
  test("its known pixels lie within a pixel of aircraft at their coordinates", async () => {
    const { api } = venue.stage;
    const path = corpusPath("maps/orthophoto.tif");
    const known: { column: number; row: number; centreLonLat: number[] }[] = JSON.parse(
      await readFile(`${path}.expected.json`, "utf8"),
    ).pixels.slice(1);
    await api.setAnchor({ latitude: known[0].centreLonLat[1], longitude: known[0].centreLonLat[0], altitudeM: 0 });
    const asset = await api.addAsset(await readFile(path), { kind: "map", filename: "orthophoto.tif" });
    await api.patchVenue({ audienceAreas: [] });
    await api.addMap({ body: { assetId: asset.id } });
    const page = await openPlan();
    await page.getByRole("button", { name: "Zoom out" }).click();
    await hideBars(page);
    const greens = await (await (await fromFile(path)).getImage()).readRasters({ samples: [1], interleave: true });

    const aircraft: Patch[] = [];
    await until(
      "the map",
      async () => (await photographStage(page))((r, g, b) => g > 90 && g > b && r > b).pixels > 20_000,
    );
    for (const { centreLonLat } of known) aircraft.push(await seeAircraftAt(page, centreLonLat[1], centreLonLat[0]));
    const scale =
      Math.hypot(aircraft[2].x - aircraft[1].x, aircraft[2].y - aircraft[1].y) /
      Math.hypot(known[2].column - known[1].column, known[2].row - known[1].row);
    const around = Array.from({ length: 81 }, (_, at) => [(at % 9) - 4, Math.floor(at / 9) - 4]);
    await eventually(async () => {
      const { data, width } = PNG.sync.read(await page.screenshot());
      for (const [index, { column, row }] of known.entries()) {
        // The shift, in the survey's pixels, at which the screen best matches the file around the aircraft.
        const misfit = ([shiftX, shiftY]: number[]): number =>
          around.reduce((sum, [dx, dy]) => {
            const x = Math.floor(aircraft[index].x + (dx + shiftX / 2) * scale);
            const y = Math.floor(aircraft[index].y + (dy + shiftY / 2) * scale);
            return sum + Math.abs(data[4 * (y * width + x) + 1] - greens[(row + dy) * greens.width + column + dx]);
          }, 0);
        const [best] = around.toSorted((a, b) => misfit(a) - misfit(b));
        expect(Math.hypot(...best) / 2).toBeLessThan(1);
      }
    });
  });
});
