import { expect, test } from "vitest";
import { keysFrom } from "#kit/curves.ts";
import { useVenue } from "./venue.ts";

const venue = useVenue();

test.each([
  ["en-US", "Shows", "More", "Export VVIZ", /VVIZ leaves out: .*limits, fences, slots/],
  ["zh-CN", "表演库", "更多", "导出 VVIZ", /VVIZ 不包含：.*限值、围栏、机位/],
])("an export for other software says what it leaves out (%s)", async (locale, shows, more, link, note) => {
  const sections = [{ droneId: 1, curves: { z: keysFrom([0, 0], [2, 100]) } }];
  await venue.stage.api.createShow({ name: locale, tracks: [{ sections }] });
  const page = await venue.open({ locale, viewport: { width: 1100, height: 800 } });
  await page.getByRole("button", { name: shows, exact: true }).click();
  const card = page.getByRole("listitem", { name: locale });
  await card.getByRole("button", { name: more }).click();
  const [download] = await Promise.all([page.waitForEvent("download"), card.getByRole("link", { name: link }).click()]);
  expect(download.suggestedFilename()).toBe(`${locale}.vviz`);
  await card.getByText(note).waitFor();
});
