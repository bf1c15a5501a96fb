import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { useVenue } from "./venue.ts";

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
