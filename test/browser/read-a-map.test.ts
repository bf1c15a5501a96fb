import { readFile } from "node:fs/promises";
import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { keysFrom } from "#kit/curves.ts";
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

async function openPlan(expected?: RegExp): Promise<Page> {
  await venue.stage.api.patchLiveLimits({ fences: [] });
  const page = await venue.open({ viewport: { width: 820, height: 560 } }, expected);
  await enterWorkspace(page, "Site");
  await page.getByRole("button", { name: "Plan view" }).click();
  await page.getByRole("button", { name: "Show all", exact: true }).click();
  return page;
}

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
